import { goTo } from "../actions/navigate";
import { showRule } from "../actions/rule-page";
import type { Place } from "../linter/protocol";
import { attempt } from "../state/status";
import { Button } from "./button";

export function LineLink({ place }: { place: Place }) {
  return <Button class="link" onClick={() => goTo(place)}>line {place.line}</Button>;
}

export function RuleLink({ id }: { id: string }) {
  return <Button class="link code rule" title="Read about this rule" onClick={() => attempt(showRule(id))}>{id}</Button>;
}
