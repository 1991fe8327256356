import { Climate } from './model/climate';
import { Notice, Project, Settings, Units } from './model/project';

/** Each run has an instance of the module to itself, so these belong to one run. */
export let project = changetype<Project>(0);
export let settings = changetype<Settings>(0);
export let units = changetype<Units>(0);
export let climate = changetype<Climate>(0);

export function adopt(given: Project): void {
  project = given;
  settings = given.settings;
  units = given.units;
  climate = given.climate;
}

export function fail(code: i32, element: i32): void {
  if (project.fault) return;
  project.fault = code;
  project.faultyElement = element;
}

export declare function notify(notice: Notice, id: i32, date: f64, value: f64): void;
