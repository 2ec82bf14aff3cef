// Loads a data file as a script, because fetch is blocked on file://.

import { say } from "./words.js";

/**
 * @param {string} url
 * @returns {Promise<any>} What the file assigned to its own element's `payload`.
 */
export function load(url) {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.onload = script.onerror = () => {
      script.remove();
      if ("payload" in script) resolve(script.payload);
      else reject(new Error(say("did_not_load")));
    };
    script.src = url;
    document.head.append(script);
  });
}
