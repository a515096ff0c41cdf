export const PREFIX = 'invoice' as const
export enum Field { Id = "id", Year = "year" }
export const Texts = { FIND: "Finds " + `${PREFIX}s\tby "state".` }
class Unused { private run(): void {} }
const limits = Object.freeze({ max: 50 }), unit = "rows"
export { limits as LIMITS, unit }
export type Row = Record<string, { id: number }>
export interface Page<T> { rows: Array<Array<T>> }
