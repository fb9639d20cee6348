// The one tooltip, which follows a mouse or appears at a tap.

const tooltip = document.getElementById('tooltip');
const hideTooltip = () => { tooltip.hidden = true; };
addEventListener('scroll', hideTooltip);
addEventListener('pointerdown', hideTooltip, { capture: true });

/** describe(x, y) gives { title, rows } or nothing. A row is [label, value], and may be false. */
function explain(target, describe) {
  const show = event => {
    const box = target.getBoundingClientRect();
    const about = describe(event.clientX - box.left, event.clientY - box.top);
    tooltip.hidden = !about;
    if (!about) return;
    const rows = about.rows.filter(Boolean).flatMap(([label, value]) =>
      [element('dt', '', label), element('dd', '', String(value))]);
    tooltip.replaceChildren(element('strong', '', about.title), element('dl', '', ...rows));
    const page = document.documentElement;
    const below = event.clientY + 16;
    const fitsBelow = below + tooltip.offsetHeight <= page.clientHeight;
    tooltip.style.left = `${clamp(event.clientX + 12, 8, page.clientWidth - tooltip.offsetWidth - 8)}px`;
    tooltip.style.top = `${fitsBelow ? below : Math.max(0, event.clientY - 16 - tooltip.offsetHeight)}px`;
  };
  target.addEventListener('pointermove', show);
  target.addEventListener('click', show);
  target.addEventListener('pointerleave', hideTooltip);
}

