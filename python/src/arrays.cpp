#include "arrays.h"

#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

namespace cistern::python {
namespace {

std::string spell(const Sides& shape) {
  std::vector<std::string> sides;
  for (const std::size_t side : shape) sides.push_back(side == kAny ? "*" : std::to_string(side));
  return fmt::format("({}{})", fmt::join(sides, ", "), shape.size() == 1 ? "," : "");
}

nb::object as_array(const nb::module_& numpy, nb::handle value, std::string_view name) {
  try {
    return numpy.attr("asarray")(value);
  } catch (const nb::python_error& error) {
    if (!error.matches(PyExc_ValueError)) throw;
    fail(PyExc_ValueError, "{} is not an array: {}", name, nb::str(error.value()).c_str());
  }
}

void check_whole_numbers(nb::handle array, std::string_view name, std::uint64_t most) {
  for (const nb::object& end : {array.attr("min")().attr("item")(), array.attr("max")().attr("item")()}) {
    if (end >= nb::int_(0) && end <= nb::int_(most)) continue;
    fail(PyExc_ValueError, "{} must hold numbers from 0 to {}, not {}", name, most, nb::str(end).c_str());
  }
}

}  // namespace

nb::object conform(nb::handle value, std::string_view name, nb::dlpack::dtype type, const Sides& shape) {
  const nb::module_ numpy = nb::module_::import_("numpy");
  const nb::object array = as_array(numpy, value, name);
  const bool whole = nb::dlpack::dtype_code(type.code) != nb::dlpack::dtype_code::Float;
  const bool natural = nb::dlpack::dtype_code(type.code) == nb::dlpack::dtype_code::UInt;
  const bool empty = nb::cast<std::size_t>(array.attr("size")) == 0;
  const nb::object given_type = array.attr("dtype");
  const auto kind = nb::cast<std::string>(given_type.attr("kind"));
  if (!empty && kind != "i" && kind != "u" && (whole || kind != "f")) {
    fail(PyExc_TypeError, "{} must hold {}, not {}", name, whole ? "integers" : "numbers",
         kind == "O" ? nb::inst_name(value).c_str() : nb::str(given_type).c_str());
  }

  const auto given = nb::cast<Sides>(array.attr("shape"));
  if (!std::ranges::equal(given, shape, [](auto side, auto wanted) { return wanted == kAny || side == wanted; }))
    fail(PyExc_ValueError, "{} must have the shape {}, not {}", name, spell(shape), spell(given));
  const nb::str wanted_type(fmt::format("{}{}", natural ? "uint" : whole ? "int" : "float", type.bits).c_str());
  if (natural && !empty && !given_type.equal(wanted_type)) check_whole_numbers(array, name, (1ULL << type.bits) - 1);
  return numpy.attr("require")(array, wanted_type, nb::make_tuple("C", "A"));
}

Transform to_transform(const double* rows, std::string_view name) {
  // The inverse of an affine matrix may be off by a rounding.
  const auto is = [&](int column, double value) { return std::abs(rows[12 + column] - value) <= 1e-5; };
  if (!(is(0, 0) && is(1, 0) && is(2, 0) && is(3, 1)))
    fail(PyExc_ValueError, "{}: the last row must be (0, 0, 0, 1), with the translation in the last column", name);
  Transform transform = kIdentity;
  for (std::size_t i = 0; i < 12; ++i) transform[i % 4 * 4 + i / 4] = rows[i];
  return transform;
}

}  // namespace cistern::python
