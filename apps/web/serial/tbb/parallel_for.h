#pragma once

// The part of TBB that the loader uses, on the page's one thread.
namespace tbb {

template <typename Index, typename Body>
void parallel_for(Index first, Index end, const Body& body) {
  for (Index index = first; index < end; ++index) body(index);
}

template <typename Range, typename Body>
void parallel_for_each(Range& range, const Body& body) {
  for (auto& item : range) body(item);
}

template <typename... Tasks>
void parallel_invoke(const Tasks&... tasks) {
  (tasks(), ...);
}

}  // namespace tbb
