#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <utility>
#include <vector>

namespace l3d {

class node;

/// A group's children, in order. It reads like a constant vector, and a copy keeps them however the group changes.
/// Unlike a vector, it loses a child from any place without moving all the rest.
class child_list {
 public:
  using value_type = std::shared_ptr<node>;
  class iterator;
  using const_iterator = iterator;

  std::size_t size() const { return slots_.size() - gaps_; }
  bool empty() const { return size() == 0; }

  const value_type& operator[](std::size_t index) const { return slots_[slot_of(index)]; }
  const value_type& front() const { return (*this)[0]; }
  const value_type& back() const { return (*this)[size() - 1]; }

  /// Throws `std::out_of_range` if there is no such child.
  const value_type& at(std::size_t index) const { return slots_.at(index < size() ? slot_of(index) : slots_.size()); }

  iterator begin() const;
  iterator end() const;
  std::reverse_iterator<iterator> rbegin() const;
  std::reverse_iterator<iterator> rend() const;

  operator std::vector<value_type>() const;
  bool operator==(const std::vector<value_type>& others) const;

 private:
  friend class group_node;

  std::size_t slot_of(std::size_t index) const { return gaps_ == 0 ? index : slot_among_gaps(index); }
  std::size_t slot_among_gaps(std::size_t index) const;
  value_type take_out(std::size_t slot);

  std::vector<value_type> slots_;  ///< A removed child leaves a null.
  std::size_t gaps_ = 0;
  std::vector<std::uint32_t> gap_counts_;  ///< A Fenwick tree, whose size is a power of two. No gap lies past it.
};

class child_list::iterator {
 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = child_list::value_type;
  using difference_type = std::ptrdiff_t;

  iterator() = default;
  iterator(const child_list& list, std::size_t index)
      : list_{&list}, index_{index}, child_{index < list.size() ? &list[index] : nullptr} {}

  const value_type& operator*() const { return *child_; }
  const value_type* operator->() const { return child_; }
  const value_type& operator[](difference_type steps) const { return (*list_)[index_ + steps]; }

  iterator& operator++() {
    if (++index_ == list_->size()) return *this;
    do ++child_;
    while (*child_ == nullptr);
    return *this;
  }
  iterator& operator--() { return *this -= 1; }
  iterator operator++(int) { return std::exchange(*this, *this + 1); }
  iterator operator--(int) { return std::exchange(*this, *this - 1); }
  iterator& operator+=(difference_type steps) { return *this = {*list_, index_ + steps}; }
  iterator& operator-=(difference_type steps) { return *this += -steps; }

  friend iterator operator+(iterator a, difference_type steps) { return a += steps; }
  friend iterator operator+(difference_type steps, iterator a) { return a += steps; }
  friend iterator operator-(iterator a, difference_type steps) { return a -= steps; }
  friend difference_type operator-(iterator a, iterator b) { return static_cast<difference_type>(a.index_ - b.index_); }
  friend bool operator==(iterator a, iterator b) { return a.index_ == b.index_; }
  friend std::strong_ordering operator<=>(iterator a, iterator b) { return a.index_ <=> b.index_; }

 private:
  const child_list* list_ = nullptr;
  std::size_t index_ = 0;
  const value_type* child_ = nullptr;
};

inline child_list::iterator child_list::begin() const { return {*this, 0}; }
inline child_list::iterator child_list::end() const { return {*this, size()}; }
inline std::reverse_iterator<child_list::iterator> child_list::rbegin() const { return std::reverse_iterator{end()}; }
inline std::reverse_iterator<child_list::iterator> child_list::rend() const { return std::reverse_iterator{begin()}; }

}  // namespace l3d
