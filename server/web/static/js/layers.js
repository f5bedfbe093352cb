// A layer is an entry in the browser's history within one view, such as a question or a dialog. On a phone, Back is
// how people leave those.

/** Browsers forget their oldest entries, and a jump to one of those would never arrive. */
const maxDepth = 30;

/** Going back takes time, so changes take turns. */
let turn = Promise.resolve(0);

/** @returns {number} */
export const layerDepth = () => history.state?.depth ?? 0;

/**
 * Adds a layer, and resolves to the depth beneath it.
 * @param {object} [state]
 */
export function pushLayer(state) {
  return (turn = turn.then(() => {
    const beneath = layerDepth();
    if (beneath < maxDepth) history.pushState({ ...history.state, ...state, depth: beneath + 1 }, "");
    else history.replaceState({ ...history.state, ...state }, "");
    return beneath;
  }));
}

/**
 * Adds to what the current entry remembers, and resolves to its depth.
 * @param {object} state
 */
export function noteInLayer(state) {
  return (turn = turn.then(() => {
    history.replaceState({ ...history.state, ...state }, "");
    return layerDepth();
  }));
}

/** Goes back to a depth, by default the view's own. */
export function dropLayers(depth = 0) {
  return (turn = turn.then(async () => {
    if (layerDepth() > depth) {
      history.go(depth - layerDepth());
      await new Promise((resolve) => window.addEventListener("popstate", resolve, { once: true }));
    }
    return layerDepth();
  }));
}
