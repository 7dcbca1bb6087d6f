#pragma once

#include <memory>

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include "cistern/error.h"

namespace cistern {

template <typename T>
using EmbreeHandle = std::unique_ptr<T, void (*)(T*)>;

inline EmbreeHandle<RTCDeviceTy> open_embree() {
  EmbreeHandle<RTCDeviceTy> device(rtcNewDevice(nullptr), rtcReleaseDevice);
  if (!device) throw Error("Embree does not support this processor");
  return device;
}

inline void check_embree(RTCDevice device) {
  const RTCError error = rtcGetDeviceError(device);
  if (error == RTC_ERROR_OUT_OF_MEMORY) throw Error("there is not enough memory for the scene's tree");
  if (error != RTC_ERROR_NONE)
    throw Error("Embree could not build the scene's tree (code " + std::to_string(error) + ")");
}

}  // namespace cistern
