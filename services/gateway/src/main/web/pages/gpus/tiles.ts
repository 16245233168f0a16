import { colour } from "../../ui/theme";
import { eachState, GPU_STATES, type GpuStates } from "./states";

/** A node on the map. */
export interface Tile {
  node: string;
  gpus: number;
  states: GpuStates;
}

/** In CSS pixels. A tile has a cell for each GPU, and a label above them if there is room. */
export interface Layout {
  cell: number;
  gap: number;
  cellsAcross: number;
  label: number;
  tileWidth: number;
  across: number;
  /** Where each row of tiles begins, and the last ends. A row is as high as its largest node needs. */
  tops: number[];
}

const CELLS = [28, 22, 17, 13, 9, 7, 5, 4, 3];
const SMALLEST_LABELLED = 13;
const FEWEST_ACROSS = 18;
const WANTED_HEIGHT = 620;
/** A narrow screen is scrolled further. */
const WANTED_AREA = 600_000;
const LETTER_WIDTH = 6.6;
const LONGEST_LABEL = 16;

const mostOf = (tiles: Tile[]) => tiles.reduce((gpus, tile) => Math.max(gpus, tile.gpus), 1);

export const heightOf = (layout: Layout) => layout.tops.at(-1) ?? 0;

/** The largest cells with which all nodes fit on about one screen. */
export function layOut(tiles: Tile[], width: number): Layout {
  const most = mostOf(tiles);
  const letters = Math.min(
    LONGEST_LABEL,
    tiles.reduce((length, tile) => Math.max(length, tile.node.length), 0),
  );
  const cellsAcross = Math.min(most, Math.max(4, Math.ceil(most / 2)));
  const withCell = (cell: number): Layout => {
    const isLabelled = cell >= SMALLEST_LABELLED;
    const [gap, label, margin] = isLabelled ? [2, 17, 13] : cell >= 5 ? [1, 0, 3] : [0, 0, 2];
    const tileWidth = Math.max(cellsAcross * cell, isLabelled ? Math.ceil(letters * LETTER_WIDTH) : 0) + margin;
    const across = Math.max(1, Math.floor((width + margin) / tileWidth));
    const tops = [0];
    for (let first = 0, top = 0; first < tiles.length; first += across) {
      top += label + Math.ceil(mostOf(tiles.slice(first, first + across)) / cellsAcross) * cell + margin;
      tops.push(top);
    }
    return { cell, gap, cellsAcross, label, tileWidth, across, tops };
  };
  const wanted = Math.max(WANTED_HEIGHT, WANTED_AREA / width);
  return (
    CELLS.filter((cell) => cell * FEWEST_ACROSS <= width)
      .map(withCell)
      .find((layout) => heightOf(layout) <= wanted) ?? withCell(3)
  );
}

export function boxOf({ across, tileWidth, tops }: Layout, index: number) {
  const row = Math.floor(index / across);
  const top = tops[row] ?? 0;
  return { left: (index % across) * tileWidth, top, width: tileWidth, height: (tops[row + 1] ?? 0) - top };
}

/** The place of the tile at a point, which can be past the last. */
export function placeAt({ across, tileWidth, tops }: Layout, x: number, y: number) {
  const column = Math.floor(x / tileWidth);
  return column < across ? tops.findLastIndex((top) => top <= y) * across + column : -1;
}

export function paint(canvas: HTMLCanvasElement, tiles: Tile[], layout: Layout, width: number) {
  const { cell, gap, cellsAcross, label } = layout;
  canvas.width = width * devicePixelRatio;
  canvas.height = heightOf(layout) * devicePixelRatio;
  const pen = canvas.getContext("2d");
  if (!pen) {
    return;
  }
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = `11px ${getComputedStyle(canvas).fontFamily}`;
  const colours = Object.fromEntries(
    [...Object.keys(GPU_STATES), "muted", "surface"].map((name) => [name, colour(name)]),
  );
  const size = cell - gap;

  tiles.forEach((tile, index) => {
    const { left, top } = boxOf(layout, index);
    if (label) {
      pen.fillStyle = `${colours.muted}`;
      pen.fillText(
        tile.node.length > LONGEST_LABEL ? `…${tile.node.slice(1 - LONGEST_LABEL)}` : tile.node,
        left,
        top + 12,
      );
    }
    let gpu = 0;
    for (const { colour: state, count } of eachState(tile.states)) {
      for (const end = gpu + count; gpu < end; gpu++) {
        const [x, y] = [left + (gpu % cellsAcross) * cell, top + label + Math.floor(gpu / cellsAcross) * cell];
        pen.fillStyle = `${colours[state]}`;
        if (label) {
          pen.beginPath();
          pen.roundRect(x, y, size, size, 3);
          pen.fill();
          pen.fillStyle = `${colours.surface}`;
          mark(pen, MARKS[state], x + size / 2, y + size / 2);
        } else {
          pen.fillRect(x, y, size, size);
        }
      }
    }
  });
}

/** What is amiss also shows without colour. */
const MARKS: Partial<Record<keyof GpuStates, string>> = { idle: "–", stranded: "!", down: "×" };

function mark(pen: CanvasRenderingContext2D, sign: string | undefined, x: number, y: number) {
  if (sign) {
    pen.save();
    pen.font = `bold ${pen.font}`;
    pen.textAlign = "center";
    pen.fillText(sign, x, y + 4);
    pen.restore();
  }
}
