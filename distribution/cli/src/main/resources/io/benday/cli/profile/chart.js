// Canvases that follow the page's width and colours, and what they have in common.

const AXIS_HEIGHT = 20;
const theme = getComputedStyle(document.documentElement);
const darkMode = matchMedia('(prefers-color-scheme: dark)');
const colourOf = name => theme.getPropertyValue(`--${name}`).trim();

/** Keeps a canvas drawn by paint(pen, width, height), and returns a function that draws it again. */
function chart(canvas, heightAt, paint) {
  let drawnWidth = 0;
  const draw = () => {
    const width = drawnWidth = canvas.clientWidth;
    const height = heightAt(width);
    canvas.style.height = `${height}px`;
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    const pen = canvas.getContext('2d');
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = '11px system-ui, sans-serif';
    pen.textBaseline = 'middle';
    paint(pen, width, height);
  };
  new ResizeObserver(() => canvas.clientWidth !== drawnWidth && requestAnimationFrame(draw)).observe(canvas);
  darkMode.addEventListener('change', draw);
  draw();
  return draw;
}

function box(pen, colour, x, y, width, height) {
  pen.fillStyle = colourOf(colour);
  pen.fillRect(x, y, width, height);
}

function write(pen, colour, text, x, y, align = 'left') {
  pen.fillStyle = colourOf(colour);
  pen.textAlign = align;
  pen.fillText(text, x, y);
}

/** Writes a label in the middle of a stretch, if it fits. */
function writeWithin(pen, colour, text, left, right, y) {
  if (right - left > 9 && pen.measureText(text).width + 3 <= right - left) {
    write(pen, colour, text, (left + right) / 2, y, 'center');
  }
}

/** Returns round numbers from one end to the other, at least a step apart. */
function roundNumbers(from, to, leastStep) {
  const power = 10 ** Math.floor(Math.log10(leastStep));
  const step = power * [1, 2, 5, 10].find(factor => factor * power >= leastStep);
  const numbers = [];
  for (let index = Math.ceil(from / step); index * step <= to; index++) numbers.push(index * step);
  return numbers;
}

/** Draws marks at round numbers along the bottom of a plot: { left, width, bottom }. */
function drawAxis(pen, plot, from, to, label) {
  box(pen, 'grid', plot.left, plot.bottom, plot.width, 1);
  for (const number of roundNumbers(from, to, Math.max(1, (to - from) * 90 / Math.max(90, plot.width)))) {
    const x = Math.min(plot.left + plot.width - 1, Math.round(plot.left + plot.width * (number - from) / (to - from)));
    const half = pen.measureText(label(number)).width / 2;
    box(pen, 'faint', x, plot.bottom, 1, 4);
    write(pen, 'faint', label(number), Math.min(x, plot.left + plot.width - half), plot.bottom + 13, 'center');
  }
}

/**
 * Draws the lines of a scale of bytes for a plot: { left, width, top, bottom }, and returns the height of one byte.
 * The scale takes in the limit only if that leaves the data readable.
 */
function drawByteScale(pen, plot, most, limit = Infinity) {
  const showsLimit = limit <= 4 * most;
  const top = Math.max(1, most, showsLimit ? limit : 0);
  const perByte = (plot.bottom - plot.top) / top;
  const [size] = byteUnit(top);
  for (const number of roundNumbers(0, top / size, Math.max(1, 20 / perByte) / size)) {
    const y = Math.round(plot.bottom - number * size * perByte);
    box(pen, 'grid', plot.left, y, plot.width, 1);
    write(pen, 'faint', number ? `${threeDigits.format(number)} ${byteUnit(top)[1]}` : '0', plot.left - 6, y, 'right');
  }
  if (showsLimit) {
    const y = Math.round(plot.bottom - limit * perByte);
    box(pen, 'limit', plot.left, y, plot.width, 1);
    write(pen, 'limit', `limit ${bytes(limit)}`, plot.left + plot.width, y - 7, 'right');
  }
  return perByte;
}

/** Returns the index of the largest of the values that share a column of pixels, so that no peak is lost. */
function tallestIn(values, column, columns) {
  const first = clamp(Math.floor(column * values.length / columns), 0, values.length - 1);
  const end = Math.min(values.length, Math.floor((column + 1) * values.length / columns));
  let tallest = first;
  for (let index = first + 1; index < end; index++) {
    if (values[index] > values[tallest]) tallest = index;
  }
  return tallest;
}

