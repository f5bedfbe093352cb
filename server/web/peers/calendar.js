// Reads iCalendar on standard input with Mozilla's parser, and prints its events as JSON.

import { readFileSync } from "node:fs";
import ICAL from "ical.js";

const calendar = new ICAL.Component(ICAL.parse(readFileSync(0, "utf8")));
const events = calendar.getAllSubcomponents("vevent").map((component) => {
  const { uid, summary, description, startDate } = new ICAL.Event(component);
  const alarms = component.getAllSubcomponents("valarm").map((alarm) => {
    const rings = startDate.clone();
    rings.isDate = false;
    rings.addDuration(alarm.getFirstPropertyValue("trigger"));
    return rings.toString();
  });
  return { uid, summary, description, day: startDate.toString(), alarms };
});
process.stdout.write(JSON.stringify(events));
