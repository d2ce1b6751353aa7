import { canEdit } from "../editing/actions";
import { SHORTCUTS } from "../shortcuts";
import { showsHelp } from "../state";
import { Button, Row } from "./controls";

const GESTURES = [
  ["Drag", "Turn the camera"],
  ["Right-drag", "Pan"],
  ["Wheel", "Zoom"],
  ["Click", "Choose a part, with its bore, edge or face"],
  ["Ctrl-click", "Add a part to the selection"],
  ["Double-click", "Frame a part"],
];

export function Help() {
  const close = () => (showsHelp.value = false);
  return (
    <dialog id="help" ref={(dialog) => void (dialog && !dialog.open && dialog.showModal())} onClose={close}>
      <div class="line">
        <h3>Keys and clicks</h3>
        <Button icon="close" label="Close" onClick={close} />
      </div>
      <dl>
        {GESTURES.map(([gesture, meaning]) => (
          <Row key={gesture} term={gesture}>
            {meaning}
          </Row>
        ))}
        {SHORTCUTS.filter(({ needsEditing }) => canEdit() || !needsEditing).map(({ keys, spelling, meaning }) => (
          <Row key={meaning} term={spelling ?? keys.join(", ")}>
            {meaning}
          </Row>
        ))}
      </dl>
    </dialog>
  );
}
