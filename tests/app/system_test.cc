#include <l3d/cpu_quota.h>
#include <l3d/error.h>
#include <l3d/files.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/test/unit_test.hpp>
#include <csignal>
#include <functional>

#include "tests/support/scratch_folder.h"

using namespace l3d;
using std::filesystem::perms;

namespace {

struct a_folder {
  void put(const std::string& name, std::string_view text) const {
    create_folder_for(folder / name);
    write_file(folder / name, text);
  }
  std::ptrdiff_t file_count() const { return std::distance(std::filesystem::directory_iterator{folder.path()}, {}); }

  testing::scratch_folder folder;
};

pid_t in_a_child(const std::function<void()>& action) {
  if (const pid_t child = fork(); child != 0) return child;
  try {
    action();
  } catch (const error&) {
    _exit(1);
  }
  _exit(0);
}

/// As a shell gives it.
int status_of(pid_t child) {
  int status = 0;
  waitpid(child, &status, 0);
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(writing_files, a_folder)

BOOST_AUTO_TEST_CASE(a_read_only_file_is_refused) {
  put("a", "old");
  permissions(folder / "a", perms::owner_read);
  BOOST_CHECK_THROW(put("a", "new"), error);
  BOOST_TEST((read_file(folder / "a") == "old" && file_count() == 1));
}

BOOST_AUTO_TEST_CASE(a_link_to_a_file_that_is_yet_to_be_stays_a_link) {
  create_symlink("a", folder / "link");
  put("link", "new");
  BOOST_TEST((is_symlink(folder / "link") && read_file(folder / "a") == "new"));
  create_symlink("loop", folder / "loop");
  BOOST_CHECK_THROW(put("loop", "new"), error);
}

BOOST_AUTO_TEST_CASE(a_file_keeps_its_owner_whoever_writes_it,
                     *boost::unit_test::precondition([](auto) { return geteuid() == 0; })) {
  constexpr uid_t owner = 1234, other_user = 4321;
  const auto is_owners = [&] {
    struct stat status{};
    return stat((folder / "a").c_str(), &status) == 0 && status.st_uid == owner && status.st_gid == owner;
  };
  const auto write_as_other_user = [&] {
    return status_of(in_a_child([&] {
      if (setuid(other_user) == 0) put("a", "third");
    }));
  };
  put("a", "first");
  permissions(folder.path(), perms::all);
  permissions(folder / "a", perms::owner_all);
  BOOST_REQUIRE(chown((folder / "a").c_str(), owner, owner) == 0);
  put("a", "the second");
  BOOST_TEST((write_as_other_user() == 1 && read_file(folder / "a") == "the second" && is_owners()));
  permissions(folder / "a", perms::all);
  BOOST_TEST((write_as_other_user() == 0 && read_file(folder / "a") == "third" && is_owners() && file_count() == 1));
}

BOOST_AUTO_TEST_CASE(a_write_that_fails_half_way_leaves_only_the_old_file) {
  put("a", "old");
  const pid_t writer = in_a_child([&] {
    const rlimit nothing{0, 0}, little{100, 100};
    setrlimit(RLIMIT_CORE, &nothing);
    setrlimit(RLIMIT_FSIZE, &little);
    put("a", std::string(200, 'x'));
  });
  BOOST_TEST(status_of(writer) == 128 + SIGXFSZ);
  BOOST_TEST((read_file(folder / "a") == "old" && file_count() == 1));
}

BOOST_AUTO_TEST_CASE(ctrl_c_ends_the_process_but_leaves_no_temporary_file) {
  const std::string bytes(1 << 20, 'x');
  put("a", bytes);
  const pid_t writer = in_a_child([&] {
    std::signal(SIGINT, SIG_DFL);
    for (int i = 0; i < 10'000; ++i) put("a", bytes);
  });
  for (int look = 0; look < 1'000'000 && file_count() == 1;) ++look;
  kill(writer, SIGINT);
  BOOST_TEST(status_of(writer) == 128 + SIGINT);
  BOOST_TEST((read_file(folder / "a") == bytes && file_count() == 1));
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(cpu_quotas, a_folder)

BOOST_AUTO_TEST_CASE(in_version_2_the_tightest_group_above_counts) {
  BOOST_TEST(!cpu_quota(folder.path()));
  put("proc/self/cgroup", "0::/pods/a:b/c\n");
  put("sys/fs/cgroup/pods/a:b/c/cpu.max", "max 100000\n");
  BOOST_TEST(!cpu_quota(folder.path()));
  put("sys/fs/cgroup/pods/a:b/cpu.max", "400000 100000\n");
  put("sys/fs/cgroup/pods/cpu.max", "125000 50000\n");
  BOOST_TEST(cpu_quota(folder.path()).value_or(0) == 2.5);
}

BOOST_AUTO_TEST_CASE(in_version_1_a_container_sees_its_own_group_at_the_top) {
  put("proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/abc\n0::/\n");
  put("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  put("sys/fs/cgroup/cpu/other/cpu.cfs_period_us", "100000\n");
  put("sys/fs/cgroup/cpu/other/cpu.cfs_quota_us", "1000\n");
  BOOST_TEST(!cpu_quota(folder.path()));
  put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
  BOOST_TEST(cpu_quota(folder.path()).value_or(0) == 0.5);
}

BOOST_AUTO_TEST_SUITE_END()
