// Builds elements. Strings always become text, so a name from the model is never read as markup.

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

function filled(className, colour) {
  const made = element('span', className);
  made.style.background = `var(--${colour})`;
  return made;
}

const keyed = (colour, label) => element('span', '', filled('swatch', colour), label);

/** Takes the colours' names, which are also their labels, or pairs of a colour and a label. */
function showLegend(section, entries) {
  const keys = entries.map(entry => Array.isArray(entry) ? keyed(...entry) : keyed(entry, entry.replace('-', ' ')));
  section.querySelector('.legend').replaceChildren(...keys);
}

function stackedBar(colours, amounts, full) {
  return element('div', 'bar', ...colours.map((colour, index) => {
    const part = filled('', colour);
    part.style.width = `${100 * amounts[index] / (full || 1)}%`;
    return part;
  }));
}

/** Offers buttons of which one is pressed, and starts with the first. */
function offerChoice(section, choices, choose) {
  const buttons = choices.map(choice => element('button', '', choice.label));
  const press = pressed => {
    buttons.forEach((button, index) => button.setAttribute('aria-pressed', index === pressed));
    choose(choices[pressed]);
  };
  buttons.forEach((button, index) => button.addEventListener('click', () => press(index)));
  if (choices.length > 1) section.querySelector('.buttons').append(...buttons);
  press(0);
}

