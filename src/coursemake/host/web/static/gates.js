// The gate of each of the coach's effectors.
const GATES = ["off", "confirm", "auto"];

const gateRow = (effector, coach) => {
  const status = el("p.unread", { role: "alert" });
  // Changes go out in turn, so that the last one stands.
  let [queue, queued] = [Promise.resolve(), 0];
  const change = (gate) => {
    queued += 1;
    queue = queue.then(async () => {
      await attempt(status, async () => coach.take(await coach.send("PUT", `/gates/${effector}`, { gate })));
      queued -= 1;
      coach.show();
    });
  };
  const radios = GATES.map((gate) => el("input", { type: "radio", name: effector, value: gate, onchange: () => change(gate) }));
  const group = el(
    "fieldset",
    { "aria-describedby": `effect-${effector}` },
    el("legend", {}, say.effectors[effector]),
    el("p.quiet", { id: `effect-${effector}` }, say.effects[effector]),
    el("div.segments", {}, radios.map((radio) => el("label", {}, radio, say.gates[radio.value]))),
  );
  const show = (gate) => queued || (radios[GATES.indexOf(gate)].checked = true);
  return { node: el("li", {}, group, status), show };
};

const gatesPanel = (coach) => {
  const rows = Object.keys(coach.state.gates).map((effector) => ({ effector, ...gateRow(effector, coach) }));
  const node = el("details.fold", {}, el("summary", {}, say.gates.heading), quiet(say.gates.about), el("ul.rows", {}, rows.map(({ node }) => node)));
  return { node, show: (gates) => rows.forEach(({ effector, show }) => show(gates[effector])) };
};
