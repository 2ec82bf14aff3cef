// The shapes that the build hands to the runtime, and that the runtime hands to a page's script.

/** @typedef {Record<string, any>} Row */
/** @typedef {Record<string, number>} State Each control's position, by name. */
/** @typedef {{x: [number, number], y: [number, number]}} Window */

/**
 * @typedef {object} Input What a script's `update` receives.
 * @property {Record<string, any>} state
 * @property {Record<string, Row[]>} tables
 * @property {any} data
 * @property {boolean} editing
 * @property {Window | null} view
 */

/**
 * @typedef {object} Output What a script's `update` returns.
 * @property {Record<string, Row[]>} [tables]
 * @property {Record<string, number | string | null>} [readouts]
 * @property {Record<string, boolean>} [flags]
 */

/**
 * @typedef {object} Control
 * @property {string} name
 * @property {(number | string)[]} values
 * @property {string[]} spelled
 * @property {string[]} labels
 * @property {number} opening
 * @property {boolean} slider
 * @property {number[] | null} taper How far along the track each value lies, unless evenly.
 */

/**
 * @typedef {object} Group Arrays that the same controls select from, cut into shards of `size` values each.
 * @property {string[]} controls
 * @property {number[]} lengths
 * @property {number[]} size
 * @property {{rest: number[], differences: number[]}[]} arrays
 * @property {string} [inline] The only shard.
 * @property {string} [folder]
 */

/**
 * @typedef {object} Column
 * @property {number} group
 * @property {number} array
 * @property {(string | number)[]} axes For each stored axis, the control or the row axis that selects along it.
 * @property {number} scale
 * @property {number | null} decimals
 * @property {number | null} gap
 * @property {any[] | null} labels
 * @property {number[] | null} palette
 */

/** @typedef {{shape: number[], columns: Record<string, Column>, where: Column | null}} Table */

/**
 * @typedef {object} EditorSettings
 * @property {string} table
 * @property {"points" | "paint" | "stroke"} mode
 * @property {(number | string)[]} brushes
 * @property {number} limit
 * @property {string[]} resets
 */

/**
 * @typedef {object} ChartPanel
 * @property {"chart"} kind
 * @property {any} spec
 * @property {any} [narrow] For a compound chart, the spec for a box that is narrower than `width`.
 * @property {number} [width]
 * @property {string[]} selections
 * @property {string[]} tables
 * @property {Record<string, "x" | "y">} drag
 * @property {Record<string, string>} pick
 * @property {number | null} then
 * @property {EditorSettings | null} editor
 * @property {boolean} zoom
 * @property {{mark: string, label: string, headings: Record<string, string>, dates: string[]}[]} series What it exports.
 */

/**
 * @typedef {object} SheetPanel
 * @property {"sheet"} kind
 * @property {string[]} tables
 * @property {{field: string, numeric: boolean, color: string | null, markup: boolean}[]} columns
 * @property {string | null} highlight
 * @property {string | null} copy
 * @property {Record<string, string>} pick
 */

/**
 * @typedef {object} Manifest
 * @property {Control[]} controls
 * @property {(ChartPanel | SheetPanel)[]} panels
 * @property {({sets: string[], opens: string | null} | {table: string, filename: string})[]} buttons
 * @property {Record<string, {start: State, flag: string | null}>} challenges
 * @property {{table: string, limit: number} | null} textBox
 * @property {{tables: Record<string, string>, data: any} | null} script
 * @property {{update: (input: Input) => Output}} [module]
 * @property {Group[]} groups
 * @property {Record<string, Table>} tables
 * @property {string[]} drawn
 */

/**
 * @typedef {object} Frame One state, ready to draw.
 * @property {Record<string, any>} values Each control's value.
 * @property {Record<string, Row[]>} tables
 * @property {Row} single Readouts, button targets and challenges, by kind and name.
 * @property {Record<string, boolean>} flags
 */

export {};
