// Chooses the page's layout. The layout must follow the size of the text, which a media query cannot do.
/* exported chooseLayout, isFlowing, textScale */

/** The smallest window, in `rem`, in which everything fits at once. */
const LEAST_ROOM = { width: 71, height: 45 };
/** The narrowest window, in `rem`, that has room for the board beside the panes. */
const LEAST_WIDTH_FOR_TWO_COLUMNS = 30;
/** The text size, in pixels, that the measures in spacetime.js assume. */
const USUAL_TEXT = 14;

/** @returns {number} */
function textSize() {
  return parseFloat(getComputedStyle(document.documentElement).fontSize);
}

/** Returns the factor by which the text is larger than `USUAL_TEXT`, and at least 1. @returns {number} */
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
  // Pin the controls before measuring their height, since pinned controls have the full width of the window.
  classList.add("pinned");
  const controls = document.querySelector("footer")?.offsetHeight ?? 0;
  document.documentElement.style.setProperty("--controls", `${controls}px`);
  classList.toggle("pinned", isFlowing() && controls < innerHeight / 3);
}
