#include <fcntl.h>
#include <l3d/error.h>
#include <l3d/files.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <optional>
#include <random>
#include <system_error>
#include <vector>

namespace l3d {
namespace {

template <class Result>
Result checked(Result result) {
  if (result < 0) throw std::system_error{errno, std::generic_category()};
  return result;
}

/// While one of these lives, a signal that would end the process is put off. Blocking it would not do, as it would then
/// go to another thread.
class postponed_signals {
 public:
  postponed_signals() {
    const std::scoped_lock lock{changing_};
    ++holders_;
    replace(SIG_DFL, note);
  }
  postponed_signals(const postponed_signals&) = delete;
  postponed_signals& operator=(const postponed_signals&) = delete;
  ~postponed_signals() {
    const std::scoped_lock lock{changing_};
    if (--holders_ > 0) return;
    replace(note, SIG_DFL);
    if (const int number = noted_.exchange(0); number != 0) kill(getpid(), number);
  }

 private:
  static void note(int number) { noted_ = number; }

  static void replace(sighandler_t old_handler, sighandler_t new_handler) {
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ}) {
      struct sigaction action{};
      sigaction(number, nullptr, &action);
      if (action.sa_handler == old_handler) std::signal(number, new_handler);
    }
  }

  // Signals belong to the whole process, and a handler can reach nothing but what is static.
  static inline std::atomic<int> noted_ = 0;
  static inline std::mutex changing_;
  static inline int holders_ = 0;
};

class output_file {
 public:
  output_file(const std::filesystem::path& file, int flags, mode_t mode = 0)
      : descriptor_{checked(open(file.c_str(), O_WRONLY | O_CLOEXEC | flags, mode))} {}
  output_file(const output_file&) = delete;
  output_file& operator=(const output_file&) = delete;
  ~output_file() { close(descriptor_); }

  /// Takes on another file's owner and permissions, or says that it may not.
  bool pass_for(const std::filesystem::path& other, const struct stat& status) const {
    if (fchown(descriptor_, status.st_uid, status.st_gid) != 0) return false;
    constexpr const char* access_list = "system.posix_acl_access";
    std::vector<char> entries(XATTR_SIZE_MAX);
    const ssize_t size = getxattr(other.c_str(), access_list, entries.data(), entries.size());
    if (size > 0) checked(fsetxattr(descriptor_, access_list, entries.data(), size, 0));
    fchmod(descriptor_, status.st_mode);  // A file system with no permissions may refuse.
    return true;
  }

  /// Throws, and changes nothing, if the disk has no room for that many bytes.
  void reserve(off_t size) const {
    if (size > 0 && fallocate(descriptor_, FALLOC_FL_KEEP_SIZE, 0, size) != 0 && errno != EOPNOTSUPP) checked(-1);
  }

  /// Returns when the disk holds these bytes and no others.
  void store(std::string_view bytes) const {
    for (std::string_view rest = bytes; !rest.empty();) {
      rest.remove_prefix(checked(write(descriptor_, rest.data(), rest.size())));
    }
    checked(ftruncate(descriptor_, std::ssize(bytes)));
    checked(fsync(descriptor_));
  }

 private:
  int descriptor_;
};

/// A name that no longer names a file once this is gone.
struct temporary_name {
  // A process id would not do, as the machines of a cluster may share the folder.
  explicit temporary_name(const std::filesystem::path& folder)
      : path{folder / (".l3d-" + std::to_string(std::random_device{}()) + ".tmp")} {}
  temporary_name(const temporary_name&) = delete;
  temporary_name& operator=(const temporary_name&) = delete;
  ~temporary_name() { unlink(path.c_str()); }

  std::filesystem::path path;
};

/// What is known of the file that is to be replaced, if there is one. Throws if it must not be.
std::optional<struct stat> replaceable(const std::filesystem::path& file) {
  struct stat status{};
  const int result = stat(file.c_str(), &status);
  if (result < 0 && errno == ENOENT) return std::nullopt;
  checked(result);
  if (!S_ISREG(status.st_mode)) throw error{file.string() + ": cannot write: not a regular file"};
  // Renaming asks only the folder, and the superuser is refused nothing.
  if ((status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0)
    throw error{file.string() + ": cannot write: it is read-only"};
  checked(faccessat(AT_FDCWD, file.c_str(), W_OK, AT_EACCESS));
  return status;
}

/// The last link may lead to a file that does not exist yet.
std::filesystem::path end_of_links(std::filesystem::path file) {
  while (is_symlink(file)) file = file.parent_path() / read_symlink(file);
  return file;
}

}  // namespace

void write_file(const std::filesystem::path& file, std::string_view bytes) try {
  constexpr mode_t for_all = 0666, for_owner = 0600;
  const std::optional<struct stat> old = replaceable(file);
  const std::filesystem::path target = end_of_links(file);

  const postponed_signals signals;
  const temporary_name temporary{target.parent_path()};
  const output_file fresh{temporary.path, O_CREAT | O_EXCL, old ? for_owner : for_all};
  if (!old || fresh.pass_for(target, *old)) {
    fresh.store(bytes);
    std::filesystem::rename(temporary.path, target);
  } else {
    const output_file in_place{target, 0};
    in_place.reserve(std::ssize(bytes));
    in_place.store(bytes);
  }
} catch (const std::system_error& failure) {
  throw error{file.string() + ": cannot write: " + failure.code().message()};
}

}  // namespace l3d
