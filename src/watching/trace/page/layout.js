// Chooses the page's layout. A media query could not do it, since it must follow the size of the text.
/* exported chooseLayout, isFlowing, textScale */

/** In lines of text, as `rem`: the smallest window in which everything fits at once. */
const LEAST_ROOM = { width: 71, height: 45 };
/** The narrowest window, in `rem`, that has room for the board beside the panes. */
const LEAST_WIDTH_FOR_TWO_COLUMNS = 30;
/** The size of text, in pixels, for which the space-time view's measures are given. */
const USUAL_TEXT = 14;

/** @returns {number} */
function textSize() {
  return parseFloat(getComputedStyle(document.documentElement).fontSize);
}

/** How much larger than usual the text is. @returns {number} */
function textScale() {
  return Math.max(1, textSize() / USUAL_TEXT);
}

/** @returns {boolean} */
function isFlowing() {
  return document.documentElement.classList.contains("flowing");
}

function chooseLayout() {
  const [width, height] = [innerWidth / textSize(), innerHeight / textSize()];
  const { classList } = document.documentElement;
  classList.toggle("flowing", width < LEAST_ROOM.width || height < LEAST_ROOM.height);
  classList.toggle("wide", width > height && width >= LEAST_WIDTH_FOR_TWO_COLUMNS);
  // The controls are measured at the full width of the window, where they would be pinned.
  classList.add("pinned");
  const controls = document.querySelector("footer")?.offsetHeight ?? 0;
  document.documentElement.style.setProperty("--controls", `${controls}px`);
  classList.toggle("pinned", isFlowing() && controls < innerHeight / 3);
}
