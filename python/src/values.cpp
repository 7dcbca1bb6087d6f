#include "values.h"

#include <algorithm>
#include <charconv>

namespace cistern::python {
namespace {

[[noreturn]] void refuse_type(nb::handle value, const SettingInfo& info, std::string_view wanted) {
  fail(PyExc_TypeError, "{} must be {}, not {}", keyword_of(info.name), wanted, nb::inst_name(value).c_str());
}

bool is_bool(nb::handle value) {
  return nb::isinstance<nb::bool_>(value) || nb::isinstance(value, nb::module_::import_("numpy").attr("bool_"));
}

bool is_number(nb::handle value, const char* kind) {
  return !nb::isinstance<nb::bool_>(value) && nb::isinstance(value, nb::module_::import_("numbers").attr(kind));
}

void check_range(nb::handle value, const SettingInfo& info, double least, double most) {
  if (value >= nb::float_(least) && value <= nb::float_(most)) return;
  fail(PyExc_ValueError, "{} must be from {} to {}, not {}", keyword_of(info.name), least, most,
       nb::str(value).c_str());
}

std::string encode(nb::handle text_or_path) {
  PyObject* bytes = nullptr;
  if (PyUnicode_FSConverter(text_or_path.ptr(), static_cast<void*>(&bytes)) == 0) throw nb::python_error();
  return nb::steal<nb::bytes>(bytes).c_str();
}

}  // namespace

std::string keyword_of(std::string_view name) {
  std::string keyword(name);
  std::ranges::replace(keyword, '-', '_');
  return keyword;
}

bool read_bool(nb::handle value, const SettingInfo& info) {
  if (!is_bool(value)) refuse_type(value, info, "True or False");
  return bool(nb::bool_(value));
}

double read_number(nb::handle value, const SettingInfo& info) {
  if (!is_number(value, "Real")) refuse_type(value, info, "a number");
  if (info.least < info.most) check_range(value, info, info.least, info.most);
  return double(nb::float_(value));
}

std::uint32_t read_whole(nb::handle value, const SettingInfo& info) {
  if (!is_number(value, "Integral")) refuse_type(value, info, "an integer");
  const nb::int_ whole(value);
  check_range(whole, info, info.least, info.least < info.most ? info.most : UINT32_MAX);
  return std::uint32_t(whole);
}

std::size_t read_choice(nb::handle value, const SettingInfo& info) {
  const bool is_text = nb::isinstance<nb::str>(value);
  for (std::size_t i = 0; is_text && i < info.choices.size(); ++i) {
    if (value.equal(to_text(info.choices[i]))) return i;
  }
  fail(is_text ? PyExc_ValueError : PyExc_TypeError, "{} must be one of '{}', not {}", keyword_of(info.name),
       fmt::join(info.choices, "', '"), nb::repr(value).c_str());
}

std::string read_name(nb::handle value, const SettingInfo& info) {
  if (is_number(value, "Integral")) return nb::str(value).c_str();
  if (!nb::isinstance<nb::str>(value) && !nb::hasattr(value, "__fspath__")) refuse_type(value, info, "a string");
  return encode(value);
}

std::filesystem::path read_path(nb::handle value) {
  std::string path = encode(value);
  if (path.empty()) fail(PyExc_ValueError, "a file's name cannot be empty");
  return path;
}

nb::object to_text(const std::string& text) {
  return nb::steal(PyUnicode_DecodeFSDefaultAndSize(text.data(), Py_ssize_t(text.size())));
}

double widen(float value) {
  const std::string digits = fmt::format("{}", value);
  double wide = value;
  std::from_chars(digits.data(), digits.data() + digits.size(), wide);
  return wide;
}

void refuse_keyword(nb::handle keyword, nb::handle known, std::string_view what) {
  const nb::list near(nb::module_::import_("difflib").attr("get_close_matches")(nb::str(keyword), known, 1));
  fail(PyExc_TypeError, "{} is not {}{}", nb::repr(keyword).c_str(), what,
       near.empty() ? "" : fmt::format("; did you mean {}?", nb::repr(near[0]).c_str()));
}

}  // namespace cistern::python
