import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { go } from "../../ui/address";
import { nodeAddress } from "../../ui/links";
import { isDark } from "../../ui/theme";
import { describe } from "./states";
import { boxOf, heightOf, layOut, paint, placeAt, type Tile } from "./tiles";

/** One cell for each GPU, on a canvas, as 80,000 elements would take seconds. The pointer or the arrow keys choose a node. */
export function NodeMap({ cluster, tiles }: { cluster: string; tiles: Tile[] }) {
  const box = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [width, setWidth] = useState(0);
  const [chosen, choose] = useState(-1);
  const layout = useMemo(() => layOut(tiles, Math.max(1, width)), [tiles, width]);
  const theme = isDark.use();

  useLayoutEffect(() => {
    const measure = () => setWidth(box.current?.clientWidth ?? 0);
    const resizing = new ResizeObserver(measure);
    box.current && resizing.observe(box.current);
    measure();
    return () => resizing.disconnect();
  }, []);
  useLayoutEffect(() => {
    width > 0 && canvas.current && paint(canvas.current, tiles, layout, width);
  }, [layout, theme]);

  const open = (index: number) => tiles[index] && go(nodeAddress(tiles[index].node, cluster));

  const under = (event: MouseEvent) => placeAt(layout, event.offsetX, event.offsetY);

  function onKey(event: KeyboardEvent) {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -layout.across, ArrowDown: layout.across }[event.key];
    if (step) {
      event.preventDefault();
      choose(tiles[chosen] ? Math.max(0, Math.min(tiles.length - 1, chosen + step)) : 0);
    } else if (event.key === "Enter") {
      open(chosen);
    }
  }

  const tile = tiles[chosen];
  const { left, top, ...size } = boxOf(layout, chosen);
  const inset = layout.label ? 5 : 1;
  return (
    <div class="map" ref={box}>
      {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: this role has a screen reader pass the arrow keys on */}
      <canvas
        ref={canvas}
        style={{ height: width ? heightOf(layout) : 0 }}
        tabIndex={0}
        role="application"
        aria-label={`The GPUs of ${cluster}. The arrow keys choose a node, and Enter opens it.`}
        onMouseMove={(event) => choose(under(event))}
        onMouseLeave={() => choose(-1)}
        onBlur={() => choose(-1)}
        onClick={(event) => open(under(event))}
        onKeyDown={onKey}
      />
      <div aria-live="polite">
        {tile && (
          <div
            class="chosen"
            style={{
              left: left - inset,
              top: top - inset,
              width: size.width - inset,
              height: size.height - inset,
            }}
          >
            <p class={left > width / 2 ? "leftwards" : undefined}>
              <strong>{tile.node}</strong> {describe(tile.states)}
            </p>
          </div>
        )}
      </div>
    </div>
  );
}
