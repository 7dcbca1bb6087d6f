#include "io/gltf/record_fields.h"

#include <algorithm>
#include <string>

namespace cistern::io::gltf {

bool consume(std::string_view& path, std::string_view prefix) {
  if (!path.starts_with(prefix)) return false;
  path.remove_prefix(prefix.size());
  return true;
}

std::string_view next_token(std::string_view& path) {
  const std::string_view token = path.substr(0, path.find('/'));
  path.remove_prefix(std::min(token.size() + 1, path.size()));
  return token;
}

Property vector_field(std::vector<double>& numbers, std::size_t width) {
  numbers.resize(width);
  Property property;
  for (double& number : numbers) property.numbers.push_back(&number);
  return property;
}

Property extension_field(tinygltf::ExtensionMap& extensions, std::string_view path, std::size_t width) {
  using tinygltf::Value;
  next_token(path);
  Value* value = &extensions[std::string(next_token(path))];
  while (!path.empty()) {
    if (!value->IsObject()) *value = Value(Value::Object());
    value = &value->Get<Value::Object>()[std::string(next_token(path))];
  }
  if (width == 1) return scalar_field((*value = Value(0.0)).Get<double>());
  *value = Value(Value::Array(width, Value(0.0)));
  Property property;
  for (Value& element : value->Get<Value::Array>()) property.numbers.push_back(&element.Get<double>());
  return property;
}

Property positive(Property property) {
  property.lowest = 1e-6;
  return property;
}

}  // namespace cistern::io::gltf
