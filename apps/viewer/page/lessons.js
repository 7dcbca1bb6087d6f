const ALONE = { temporal: false, neighbours: 0, denoise: false };

/** Each starts from the default settings, and shows single frames unless it says `refine`. */
export const TOUR = [
  {
    title: "One path for each pixel.",
    text:
      "A path tracer picks a light and a bounce at random. It is right on average, but most picks bring little " +
      "light and a few bring far too much. That is the noise.",
    settings: { method: "reference", denoise: false },
  },
  {
    title: "Resampling.",
    text:
      "Take direct light alone. Draw many cheap candidates, and keep one with a chance that follows the light it " +
      "would bring. A reservoir holds the winner, and a weight W that keeps the estimate fair. Drag Candidates.",
    settings: { method: "di", ...ALONE, candidates: 8 },
  },
  {
    title: "Reuse in time.",
    text:
      "Last frame's winner competes with this frame's, so each pixel chooses from ever more candidates at the same " +
      "cost. Cap limits how much the past may count: a high one is smooth, but slow to change.",
    settings: { method: "di", ...ALONE, temporal: true },
  },
  {
    title: "Confidence.",
    text:
      "This is how many fresh reservoirs each pixel's one stands for. Move the camera: surfaces that come into view " +
      "start again from 1, and climb to the cap.",
    settings: { method: "di", ...ALONE, temporal: true },
    channel: "confidence",
  },
  {
    title: "Reuse in space.",
    text:
      "Neighbours see much the same light, so they trade winners too, which fills in where history is missing. The " +
      "split gives the path tracer the same time.",
    settings: { method: "di", denoise: false },
    split: true,
  },
  {
    title: "Shifts can fail.",
    text:
      "A borrowed sample is shifted to its new pixel, where it may be in shadow or miss a sharp highlight. Widen " +
      "Radius, and more of them fail.",
    settings: { method: "di", denoise: false, neighbours: 4 },
    channel: "failures",
  },
  {
    title: "MIS keeps it unbiased.",
    text:
      "Here every neighbour counts, even one that could never have found the sample, and light is lost beside " +
      "shadows. Change MIS to pairwise, which asks who could have.",
    settings: { method: "di", denoise: false, mis: "biased", neighbours: 4, radius: 30 },
    refine: true,
  },
  {
    title: "Whole paths.",
    text:
      "GI reuses the point that the first bounce reaches. PT reuses any path: it replays the random numbers through " +
      "mirrors and glass, and reconnects where surfaces are rough.",
    settings: { method: "pt", denoise: false },
    split: true,
  },
  {
    title: "Denoise.",
    text:
      "A filter over space and time removes the noise that is left. It blurs a little, and the better its input, " +
      "the less it must.",
    settings: { method: "pt", denoise: true },
    refine: true,
  },
];

export const CHANNELS = {
  colour: { name: "Light", help: "" },
  albedo: { name: "Albedo", help: "The base colour of the first surface that each pixel sees." },
  normal: { name: "Normal", help: "XYZ as red, green and blue. Pixels trade samples only where normals are alike." },
  depth: { name: "Depth", help: "Nearer is brighter. Pixels trade samples only at about the same depth." },
  confidence: {
    name: "Confidence",
    help: "How many fresh reservoirs each one stands for. The plain path tracer has none.",
    scale: ["1", "256"],
  },
  weight: {
    name: "Weight W",
    help: "What the sample's light is multiplied by, in place of 1 / density. Black reservoirs are empty.",
    scale: ["1/1024", "1024"],
  },
  failures: {
    name: "Failed shifts",
    help: "The share of borrowed samples that were worth nothing here, in the last merge. Black pixels borrowed none.",
    scale: ["none", "all"],
  },
};

/** By a word of the pass's name. */
export const PASSES = {
  update: "Moves the scene and the camera, and refits the trees",
  primary: "Traces the camera's rays into the G-buffer, and finds each pixel in the last frame",
  candidates: "Resamples lights for the first hit, without shadow rays",
  initial: "Traces new samples, and keeps one in each pixel's reservoir",
  carry: "Moves samples between last frame's scene and this one",
  shifts: "Evaluates samples at their partners' pixels, which takes rays",
  merge: "Weighs the shifted samples by MIS, and keeps one",
  shade: "Adds the winner's light, times its weight W",
  paths: "Traces one plain path for each pixel",
  accumulate: "Averages this frame with those since the last change",
  denoise: "Filters diffuse and glossy light over time and space",
  "anti-alias": "Blends the frame with earlier ones, along their motion",
};
