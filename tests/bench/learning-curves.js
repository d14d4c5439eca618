// Draws the learner's benchmark as an SVG: a row of charts for each method, and a column for each pair of opponents.
const [width, height, left, top, gapX, gapY] = [250, 130, 118, 58, 20, 22];
const colors = ['#1767c9', '#b4500a', '#187a48'];
const windowLength = 5;

/** The mean and standard deviation, over seeds, of the share of wins in the matches up to this one. */
function spreadAt(runs, first, match) {
  const shares = runs.map((wins) => {
    const latest = wins.slice(Math.max(first, match + 1 - windowLength), match + 1);
    return latest.filter(Boolean).length / latest.length;
  });
  const mean = shares.reduce((sum, share) => sum + share) / shares.length;
  return [mean, Math.sqrt(shares.reduce((sum, share) => sum + (share - mean) ** 2, 0) / (shares.length - 1))];
}

function text(x, y, words, attributes = '') {
  return `<text x="${x}" y="${y}" ${attributes}>${words}</text>`;
}

function chart(runs, color) {
  const count = runs[0].length;
  const x = (match) => Math.round(((match + 0.5) / count) * width * 10) / 10;
  const y = (share) => Math.round((1 - Math.min(Math.max(share, 0), 1)) * height * 10) / 10;
  const halves = [0, count / 2].map((first) => {
    const spreads = Array.from({ length: count / 2 }, (_, i) => spreadAt(runs, first, first + i));
    const line = (side) => spreads.map(([mean, deviation], i) => `${x(first + i)},${y(mean + side * deviation)}`);
    return `<polygon points="${[...line(1), ...line(-1).reverse()].join(' ')}" fill="${color}" opacity=".18"/>
<polyline points="${line(0).join(' ')}" fill="none" stroke="${color}" stroke-width="2"/>`;
  });
  return `<path d="M0 0H${width}V${height}H0ZM${width / 2} 0V${height}" fill="none" stroke="#b8bec6"/>
<path d="M0 ${y(0.7)}H${width}" stroke="#555" stroke-dasharray="3 4"/>
${halves.join('\n')}`;
}

/** `results[method][pair][seed][match]` says whether the learner won. */
export function drawCurves(results, pairs) {
  const methods = Object.keys(results);
  const [seeds, matches] = [results[methods[0]][0].length, results[methods[0]][0][0].length];
  const bottom = top + methods.length * (height + gapY);
  const rows = methods.flatMap((method, row) => {
    const y = top + row * (height + gapY);
    return [
      text(8, y + height / 2 + 12, method, `font-weight="bold" fill="${colors[row]}"`),
      ...[0, 70, 100].map((share) => text(left - 6, y + height * (1 - share / 100) + 4, `${share}%`, 'class="end"')),
      ...results[method].map(
        (runs, column) =>
          `<g transform="translate(${left + column * (width + gapX)} ${y})">${chart(runs, colors[row])}</g>`,
      ),
    ];
  });
  const columns = pairs.flatMap(([first, second], column) => {
    const x = left + column * (width + gapX);
    return [
      text(x + width / 4, top - 8, first, 'class="middle"'),
      text(x + width * 0.75, top - 8, `then ${second}`, 'class="middle"'),
      ...[0, 0.5, 1].map((part) => text(x + width * part, bottom - 6, matches * part, 'class="middle"')),
    ];
  });
  const title = `Wins in the last ${windowLength} matches, from an empty memory: the mean of ${seeds} seeds, and one standard deviation`;
  const whole = left + pairs.length * (width + gapX);
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${whole} ${bottom + 22}" font-family="sans-serif" font-size="13" fill="#222">
<title>${title}</title>
<style>.middle { text-anchor: middle } .end { text-anchor: end }</style>
<rect width="100%" height="100%" fill="#fff"/>
${[text(left, 22, title), ...rows, ...columns, text((left + whole) / 2 - gapX / 2, bottom + 13, 'matches', 'class="middle"')].join('\n')}
</svg>
`;
}
