// The profile, and its quantities as people read them.

const profile = JSON.parse(document.getElementById('data').textContent);
const simulation = profile.summary.simulation;
const PHASES = ['sync', 'exchange', 'compute'];

/** The kernels that are worth a mark, since they are slow. */
const MARKS = new Map([['plain', 'plain kernel'], ['host', 'on the host']]);

const sum = numbers => numbers.reduce((total, number) => total + number, 0);
const largest = numbers => numbers.reduce((most, number) => Math.max(most, number), 0);
const clamp = (number, least, most) => Math.min(Math.max(number, least), most);

const wholeNumbers = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });
const threeDigits = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });
const whole = number => wholeNumbers.format(number);
const count = (number, noun) => `${whole(number)} ${noun}${number === 1 ? '' : 's'}`;
const percent = (part, all) => `${(100 * part / (all || 1)).toFixed(1)}%`;

const withoutDomain = op => op.split('::').pop();

/** Returns the largest unit that a number reaches, as its size and its name. */
function unitOf(number, base, names) {
  let power = 0;
  while (power < names.length - 1 && number >= base ** (power + 1)) power++;
  return [base ** power, names[power]];
}

const byteUnit = number => unitOf(number, 1024, ['B', 'KiB', 'MiB', 'GiB', 'TiB']);
const timeUnit = nanos => unitOf(nanos, 1000, ['ns', 'µs', 'ms', 's']);
const cycleUnit = cycles => unitOf(cycles, 1000, ['', 'k', 'M', 'G']);

function bytes(number) {
  const [size, name] = byteUnit(number);
  return `${Number((number / size).toFixed(1))} ${name}`;
}

function time(ticks) {
  const nanos = ticks * 1e9 / profile.ticksPerSecond;
  const [size, name] = timeUnit(nanos);
  return `${threeDigits.format(nanos / size)} ${name}`;
}

/** Returns a length of time in the device's own unit. */
const duration = ticks => simulation ? count(ticks, 'cycle') : time(ticks);

