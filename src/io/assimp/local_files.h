#pragma once

#include <assimp/IOSystem.hpp>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace cistern::io {

/// The files that Assimp sees: those beside the scene, read by the same rules as a glTF file's. Assimp carries on
/// in silence without a material library, so one that cannot be read gets a note here.
class LocalFiles : public Assimp::IOSystem {
 public:
  LocalFiles(const std::filesystem::path& scene, std::vector<std::string>& notes);

  bool Exists(const char* name) const override;
  [[nodiscard]] char getOsSeparator() const override { return '/'; }
  Assimp::IOStream* Open(const char* name, const char* mode) override;
  void Close(Assimp::IOStream* stream) override;

 private:
  std::filesystem::path folder_;
  std::map<std::string, std::string> contents_;
  std::vector<std::string>& notes_;
  bool last_open_failed_ = false;
};

}  // namespace cistern::io
