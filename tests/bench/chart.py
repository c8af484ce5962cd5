"""Draws each solver's speed, as a multiple of the yardstick's, as an SVG bar chart."""

from html import escape

from report import Line, hardware

COLOURS = ["#1f6fb2", "#e08a1e", "#5a9e5a", "#a45aa0", "#8a8a8a"]
WIDTH, LEFT, RIGHT, TOP, BAR, GAP = 720, 110, 60, 88, 16, 9


def text(x: float, y: float, content: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y}" {style}>{escape(content)}</text>'


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y}" width="{width:.1f}" height="{height}" fill="{colour}"/>'


def draw(lines: list[Line]) -> str:
    speeds = {line.bar: line.figure for line in lines if line.bar}
    solvers = dict.fromkeys(solver for _, solver in speeds)
    colours = {solver: COLOURS[i % len(COLOURS)] for i, solver in enumerate(solvers)}
    scale = (WIDTH - LEFT - RIGHT) / max(1, *speeds.values())
    parts = [text(16, 26, "Speed on one core, as a multiple of a plain trie solver's",
                  'font-size="16" font-weight="bold"'),
             text(16, 45, hardware(), 'fill="#555"')]
    x = LEFT
    for solver, colour in colours.items():
        parts += [box(x, 61, 12, 12, colour), text(x + 17, 71, solver)]
        x += 40 + 7 * len(solver)

    y = TOP
    for workload in dict.fromkeys(workload for workload, _ in speeds):
        parts.append(text(LEFT - 8, y + 12, workload, 'text-anchor="end"'))
        for solver, colour in colours.items():
            if speed := speeds.get((workload, solver)):
                parts += [box(LEFT, y, speed * scale, BAR - 2, colour),
                          text(LEFT + max(speed, 1) * scale + 5, y + 12, f"{speed:.1f}×")]
                y += BAR
        y += GAP
    parts += [box(LEFT + scale, TOP - 4, 1, y - TOP + 4, "#222"),
              text(LEFT + scale, y + 14, "yardstick, 1×", 'text-anchor="middle"')]
    height = y + 28
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="12">',
        box(0, 0, WIDTH, height, "#fff"), *parts, "</svg>\n"])
