#include "part_class.h"

#include <nanobind/stl/vector.h>

#include <algorithm>

namespace cistern::python {
namespace {

nb::object plain(nb::handle value) { return nb::hasattr(value, "tolist") ? value.attr("tolist")() : nb::borrow(value); }

}  // namespace

void Fields::add(const std::string& name, const std::string& annotation, nb::handle initial) {
  names_.push_back(name);
  const std::string& spelt = defaults_.emplace_back(nb::repr(plain(initial)).c_str());
  parameters_ += fmt::format(", {}: {} = {}", name, annotation, spelt == "inf" || spelt[0] == '[' ? "..." : spelt);
}

std::string Fields::signature(std::string_view method, std::string_view result) const {
  return fmt::format("def {}(self, *{}) -> {}", method, parameters_, result);
}

std::size_t Fields::find(nb::handle keyword) const {
  const auto found = std::ranges::find(names_, std::string(nb::str(keyword).c_str()));
  if (found == names_.end()) refuse_keyword(keyword, nb::cast(names_), "a field of " + class_name);
  return found - names_.begin();
}

nb::dict Fields::changed(nb::handle self) const {
  nb::dict values;
  for (std::size_t i = 0; i < names_.size(); ++i) {
    const nb::object value = plain(self.attr(names_[i].c_str()));
    if (nb::repr(value).c_str() != defaults_[i]) values[names_[i].c_str()] = value;
  }
  return values;
}

nb::str Fields::repr(nb::handle self) const {
  std::vector<std::string> pairs;
  for (const auto [name, value] : changed(self))
    pairs.push_back(fmt::format("{}={}", nb::str(name).c_str(), nb::repr(value).c_str()));
  return nb::str(fmt::format("{}({})", class_name, fmt::join(pairs, ", ")).c_str());
}

}  // namespace cistern::python
