/** A failure of the connection or the device, which no change of settings can cure. */
export class Lost extends Error {
  constructor(message, { retrySeconds = 0 } = {}) {
    super(message);
    this.retrySeconds = retrySeconds;
  }
}
