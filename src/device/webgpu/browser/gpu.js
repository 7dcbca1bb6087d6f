// An Emscripten library: the browser's side of `browser_gpu.cpp`. The page puts an adapter in `Module.adapter`.
//
// Commands are noted, and carried out only when a result is wanted. All the shaders of a frame thus compile at once.
addToLibrary({
  $gpu: {
    kDispatchesPerSubmission: 64,
    kMostQueries: 4096,
    heaps: {},
    programs: [],
    commands: [],
    dispatches: 0,
    /** For each mark in time, the queries before it; or without timestamps, the host's clock. */
    marks: [],
    queries: 0,

    open: async (argumentBytes, counterBytes) => {
      const { limits, features } = Module.adapter;
      const wanted = ["maxBufferSize", "maxStorageBufferBindingSize", "maxStorageBuffersPerShaderStage"];
      const device = await Module.adapter.requestDevice({
        requiredLimits: Object.fromEntries(wanted.map((name) => [name, limits[name]])),
        requiredFeatures: ["timestamp-query"].filter((feature) => features.has(feature)),
      });
      device.lost.then(({ message }) => (Module.lost = message || "it gave no reason"));
      device.onuncapturederror = ({ error }) => (gpu.uncaptured ??= error);
      const { UNIFORM, COPY_DST, COPY_SRC, QUERY_RESOLVE } = GPUBufferUsage;
      Object.assign(gpu, { device, argumentBytes, counterBytes, numbers: new Map() });
      gpu.staged = new Uint8Array(gpu.kDispatchesPerSubmission * argumentBytes);
      gpu.arguments = device.createBuffer({ size: gpu.staged.length, usage: UNIFORM | COPY_DST });
      if (!features.has("timestamp-query")) return;
      gpu.querySet = device.createQuerySet({ type: "timestamp", count: gpu.kMostQueries });
      gpu.resolved = device.createBuffer({ size: 8 * gpu.kMostQueries, usage: QUERY_RESOLVE | COPY_SRC });
    },

    encoder: () => (gpu.recording ??= gpu.device.createCommandEncoder()),

    submit() {
      if (!gpu.recording) return;
      gpu.device.queue.writeBuffer(gpu.arguments, 0, gpu.staged, 0, gpu.dispatches * gpu.argumentBytes);
      gpu.device.queue.submit([gpu.recording.finish()]);
      [gpu.recording, gpu.dispatches] = [null, 0];
    },

    /** Carries out the commands and then `work`, and says whether all went well. */
    attempt: async (work) => {
      try {
        for (const command of gpu.commands.splice(0)) await command();
        await work();
        if (gpu.uncaptured) throw gpu.uncaptured;
        return true;
      } catch (error) {
        Object.assign(gpu, { failure: error.message, uncaptured: null, marks: [], queries: 0 });
        return false;
      }
    },

    read: async (source, offset, size, take) => {
      if (!(gpu.readable?.size >= size)) {
        gpu.readable?.destroy();
        gpu.readable = gpu.device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
      }
      gpu.encoder().copyBufferToBuffer(source, offset, gpu.readable, 0, size);
      gpu.submit();
      await gpu.readable.mapAsync(GPUMapMode.READ, 0, size);
      take(gpu.readable.getMappedRange(0, size));
      gpu.readable.unmap();
    },

    grow: async (heap, page, size) => {
      const [{ STORAGE, COPY_SRC, COPY_DST }, { COMPUTE }] = [GPUBufferUsage, GPUShaderStage];
      gpu.device.pushErrorScope("out-of-memory");
      const buffer = gpu.device.createBuffer({ size, usage: STORAGE | COPY_SRC | COPY_DST });
      if (await gpu.device.popErrorScope()) throw new Error("the GPU has not enough memory for this scene and size");
      const old = heap.pages[page];
      if (old) gpu.encoder().copyBufferToBuffer(old, 0, buffer, 0, old.size);
      gpu.submit();
      old?.destroy();
      heap.pages[page] = buffer;

      const resources = [
        { buffer: gpu.arguments, size: gpu.argumentBytes },
        { buffer: heap.pages[0], size: gpu.counterBytes },
        ...heap.pages.map((buffer, index) => ({ buffer, offset: index === 0 ? gpu.counterBytes : 0 })),
      ];
      const kindOf = (binding) => (binding === 0 ? { type: "uniform", hasDynamicOffset: true } : { type: "storage" });
      const kinds = resources.map((_, binding) => ({ binding, visibility: COMPUTE, buffer: kindOf(binding) }));
      heap.layout = gpu.device.createBindGroupLayout({ entries: kinds });
      const entries = resources.map((resource, binding) => ({ binding, resource }));
      heap.bindings = gpu.device.createBindGroup({ layout: heap.layout, entries });
    },

    dispatch(heap, pipeline, bytes, groups) {
      if (gpu.dispatches === gpu.kDispatchesPerSubmission) gpu.submit();
      const offset = gpu.dispatches++ * gpu.argumentBytes;
      gpu.staged.set(bytes, offset);
      const isTimed = gpu.querySet && gpu.marks.length > 0 && gpu.queries < gpu.kMostQueries;
      const timestampWrites = isTimed
        ? { querySet: gpu.querySet, beginningOfPassWriteIndex: gpu.queries++, endOfPassWriteIndex: gpu.queries++ }
        : undefined;
      const pass = gpu.encoder().beginComputePass({ timestampWrites });
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, heap.bindings, [offset]);
      pass.dispatchWorkgroups(groups);
      pass.end();
    },

    wait: async () => {
      gpu.submit();
      await gpu.device.queue.onSubmittedWorkDone();
    },

    /** The milliseconds at each mark. */
    times: async () => {
      const [marks, queries] = [gpu.marks.splice(0), gpu.queries];
      gpu.queries = 0;
      if (queries === 0) return gpu.wait().then(() => marks);
      const spent = [0];
      gpu.encoder().resolveQuerySet(gpu.querySet, 0, queries, gpu.resolved, 0);
      await gpu.read(gpu.resolved, 0, 8 * queries, (bytes) => {
        const ticks = new BigInt64Array(bytes);
        for (let i = 0; i < queries; i += 2) {
          spent.push(spent.at(-1) + Math.max(0, Number(ticks[i + 1] - ticks[i])) / 1e6);
        }
      });
      return marks.map((before) => spent[before / 2]);
    },
  },
  $gpu__deps: ["$UTF8ToString", "$stringToUTF8"],

  gpu_open__deps: ["$gpu"], gpu_open__sig: "iiip", gpu_open__async: true,
  gpu_open: (argumentBytes, counterBytes, limits) => gpu.attempt(async () => {
    if (!gpu.device) await gpu.open(argumentBytes, counterBytes);
    const { maxBufferSize, maxStorageBufferBindingSize, maxStorageBuffersPerShaderStage } = gpu.device.limits;
    const pageBytes = Math.min(maxBufferSize, maxStorageBufferBindingSize);
    HEAPF64.set([pageBytes, maxStorageBuffersPerShaderStage - 1], limits / 8);
  }),

  gpu_name__sig: "vpp",
  gpu_name(text, capacity) {
    const { description, vendor, architecture } = Module.adapter.info;
    stringToUTF8(description || `${vendor} ${architecture}`.trim() || "this browser's GPU", text, capacity);
  },

  gpu_failure__sig: "vpp",
  gpu_failure: (text, capacity) => stringToUTF8(gpu.failure, text, capacity),

  gpu_release__sig: "vp",
  gpu_release(key) {
    const pages = gpu.heaps[key]?.pages ?? [];
    delete gpu.heaps[key];
    gpu.commands.push(gpu.submit, () => pages.forEach((page) => page.destroy()));
  },

  gpu_grow__sig: "ipip", gpu_grow__async: true,
  gpu_grow: (key, page, size) => gpu.attempt(() => gpu.grow((gpu.heaps[key] ??= { pages: [] }), page, size)),

  gpu_write__sig: "vpippp",
  gpu_write(key, page, offset, from, size) {
    const [buffer, bytes] = [gpu.heaps[key].pages[page], HEAPU8.slice(from, from + size)];
    gpu.commands.push(gpu.submit, () => gpu.device.queue.writeBuffer(buffer, offset, bytes));
  },

  gpu_read__sig: "ipippp", gpu_read__async: true,
  gpu_read: (key, page, offset, to, size) => gpu.attempt(() =>
    gpu.read(gpu.heaps[key].pages[page], offset, size, (bytes) => HEAPU8.set(new Uint8Array(bytes), to))),

  gpu_clear__sig: "vpipp",
  gpu_clear(key, page, offset, size) {
    const buffer = gpu.heaps[key].pages[page];
    gpu.commands.push(() => gpu.encoder().clearBuffer(buffer, offset, size));
  },

  gpu_compile__sig: "ipp",
  gpu_compile(key, wgsl) {
    const code = UTF8ToString(wgsl);
    if (!gpu.numbers.has(code)) {
      const layout = gpu.device.createPipelineLayout({ bindGroupLayouts: [gpu.heaps[key].layout] });
      const module = gpu.device.createShaderModule({ code });
      gpu.numbers.set(code, gpu.programs.length);
      gpu.programs.push(gpu.device.createComputePipelineAsync({ layout, compute: { module } }));
    }
    return gpu.numbers.get(code);
  },

  gpu_dispatch__sig: "vpippi",
  gpu_dispatch(key, program, from, size, groups) {
    const [heap, bytes] = [gpu.heaps[key], HEAPU8.slice(from, from + size)];
    gpu.commands.push(async () => gpu.dispatch(heap, await gpu.programs[program], bytes, groups));
  },

  gpu_submit: () => gpu.commands.push(gpu.submit),

  gpu_mark_time: () => gpu.commands.push(async () =>
    gpu.marks.push(gpu.querySet ? gpu.queries : await gpu.wait().then(() => performance.now()))),

  gpu_finish__sig: "ipp", gpu_finish__async: true,
  gpu_finish: (intervals, count) => gpu.attempt(async () => {
    const times = await gpu.times();
    for (let i = 0; i < count; ++i) HEAPF64[intervals / 8 + i] = times[i + 1] - times[i] || 0;
  }),
});
