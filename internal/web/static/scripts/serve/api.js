import { html } from "../lib/dom.js";
import { notify } from "./notices.js";

const HEARTBEAT_MS = 2000;

/** The server has said no, in a sentence for the user. */
export class Refusal extends Error {}

/** The server did not answer. */
class Lost extends Error {}

export const lostBanner = html("p", { id: "lost", role: "alert", hidden: true },
  "The server has stopped. Your work is kept: start ", html("code", {}, "uttt-analyze serve"), " again at this address to go on.");

/**
 * Yields each line of JSON that the server answers with.
 * @param {string} path
 * @param {object} request is sent as it is if it is a Blob
 * @param {AbortSignal} [signal] stops the search on the server too
 */
export async function* stream(path, request, signal) {
  try {
    const response = await fetch(`api/${path}`, { method: "POST", body: request instanceof Blob ? request : JSON.stringify(request), signal });
    if (!response.ok || !response.body) throw new Refusal((await response.text()).trim());
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = "", chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (rest + chunk.value).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) {
        signal?.throwIfAborted();
        yield JSON.parse(line);
      }
    }
    signal?.throwIfAborted();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    signal?.throwIfAborted();
    lostBanner.hidden = false;
    throw new Lost();
  }
}

/**
 * @template T
 * @param {string} path
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function call(path, request = {}, signal) {
  let answer;
  for await (const message of stream(path, request, signal)) answer = message;
  return answer;
}

/** @param {unknown} error is shown, unless the user caused it or the banner has said it */
export function report(error) {
  if (error instanceof Refusal) notify([error.message], { lasting: true });
  else if (!(error instanceof Lost || error instanceof DOMException && error.name === "AbortError")) throw error;
}

/** @param {() => void} returned is told when a lost server is back */
export async function watchServer(returned) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, HEARTBEAT_MS));
    const alive = await call("ping").then(() => true, () => false);
    if (alive && !lostBanner.hidden) {
      lostBanner.hidden = true;
      returned();
    }
  }
}

/** Work of which only the latest matters: starting it again cancels what was running. */
export class Task {
  /** @type {AbortController | undefined} */
  controller;

  /** @param {() => void} changed is told when the work starts and when it ends by itself */
  constructor(changed) {
    this.changed = changed;
  }

  get running() {
    return this.controller !== undefined;
  }

  /** @param {(signal: AbortSignal) => Promise<unknown>} work */
  async start(work) {
    this.cancel();
    const controller = (this.controller = new AbortController()), working = work(controller.signal);
    this.changed();
    await working.catch(report);
    if (this.controller !== controller) return;
    this.controller = undefined;
    this.changed();
  }

  cancel() {
    this.controller?.abort();
    this.controller = undefined;
  }
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
