"use strict";

// The page's side of the worker. One draft is checked at a time, and only the newest waits its turn.
class Checker {
  constructor(start, { onProgress, onAnswer, onFailure }) {
    this.busy = true;
    this.waiting = null;
    if (location.protocol === "file:") {
      queueMicrotask(() => onFailure("file"));
      return;
    }
    this.worker = new Worker(start.files["worker.js"].address, { type: "module" });
    this.worker.onerror = (event) => onFailure(event.message ? "browser" : "download");
    this.worker.onmessage = ({ data }) => {
      if ("progress" in data) return onProgress(data.progress);
      if (data.failed && data.failed !== "check") {
        this.worker.terminate();
        this.worker.onmessage = null;
        return onFailure(data.failed);
      }
      this.busy = false;
      this.sendWaiting();
      if (data.failed) onFailure(data.failed);
      else if (data.answer) onAnswer(data.answer);
    };
    this.worker.postMessage({ start });
  }

  check(draft) {
    this.waiting = draft;
    this.sendWaiting();
  }

  sendWaiting() {
    if (this.busy || !this.waiting) return;
    this.worker.postMessage({ draft: this.waiting });
    this.waiting = null;
    this.busy = true;
  }
}
