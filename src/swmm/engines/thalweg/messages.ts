/** By EPA SWMM's numbers. `%` stands for the name, which follows the word for its kind so that a reader can find it. */
const ERRORS = {
  103: 'the kinematic wave equation has no solution for Link %.',
  107: 'no usable time step could be found.',
  108: 'both a node and a subcatchment have the name of the outlet of Subcatchment %.',
  109: 'impossible properties for Aquifer %.',
  110: 'the water table starts above the ground in Subcatchment %.',
  111: 'the length must be above zero for Conduit %.',
  113: 'the roughness must be above zero for Conduit %.',
  115: 'only dynamic wave routing allows the adverse slope of Conduit %.',
  117: 'there is no cross section for Link %.',
  119: 'impossible cross section for Link %.',
  121: 'a pump curve is needed for Pump %.',
  122: 'the startup depth must be above the shutoff depth for Pump %.',
  131: 'these links form a loop, which only dynamic wave routing allows:',
  133: 'only dynamic wave routing allows more than one link to leave Node %.',
  134: 'a dummy link or an ideal pump cannot be connected as it is at Node %.',
  135: 'more than two links leave Divider %.',
  136: 'the diverted link is not connected to Divider %.',
  137: 'impossible weir for Divider %.',
  138: 'the initial depth is above the maximum depth at Node %.',
  139: 'without dynamic wave routing, only a storage unit can drain through Regulator %.',
  140: 'the volume at full depth is negative for Storage node %.',
  141: 'one link, and no more, may be connected to Outfall %.',
  143: 'the cross section does not suit the type of Regulator %.',
  145: 'the network has no outfall that it can drain to.',
  151: 'a time to peak is negative in set %.',
  153: 'the response ratios are negative, or add up to more than 1, in set %.',
  156: 'another file has the same station name as that of Rain Gage %.',
  157: 'another gauge reads the same time series in another format than Rain Gage %.',
  158: 'something other than a gauge also uses the time series of Rain Gage %.',
  159: 'the recording interval is longer than the step of the time series for Rain Gage %.',
  161: 'treatment formulas depend on each other in a circle at node %.',
  171: 'points are impossible or out of order in Curve %.',
  173: 'times are out of order in Time Series %.',
  181: 'impossible snowmelt parameters or latitude.',
  182: 'impossible properties for Snow Pack %.',
  183: 'no type is given for LID %.',
  184: 'a required layer is missing for LID %.',
  185: 'impossible properties for LID %.',
  187: 'LID units cover more than the whole of Subcatchment %.',
  188: 'LID units treat more than all the runoff of Subcatchment %.',
  191: 'the run ends before it starts.',
  193: 'the run ends before reporting starts.',
  195: 'the routing step is longer than the reporting step or the run.',
  203: 'too few items',
  205: 'invalid keyword %',
  207: 'duplicate ID name %',
  209: 'undefined object %',
  211: 'invalid number %',
  213: 'invalid date/time %',
  217: 'a clause of a control rule is malformed or out of order',
  219: 'stations come before any transect is named',
  221: 'transect stations are out of order',
  223: 'at least two stations are needed for Transect %.',
  227: "Manning's n is missing for Transect %.",
  229: 'the left bank is to the right of the right bank in Transect %.',
  231: 'all stations are at one level in Transect %.',
  233: 'the formula cannot be read',
  235: 'impossible infiltration parameters',
  315: 'cannot open the rainfall interface file %.',
  317: 'cannot open the rain file %.',
  318: 'the next line is out of order in the rain file %.',
  319: 'no known format fits the rain file %.',
  320: 'the rainfall interface file is not one, or is cut short.',
  321: 'there is no rain on record for gage %.',
  323: 'cannot open the runoff interface file %.',
  325: 'the runoff interface file does not fit this model.',
  329: 'the runoff interface file ends before the run does.',
  331: 'cannot open the hot start file %.',
  333: 'the hot start file does not fit this model.',
  335: 'the hot start file is cut short or damaged.',
  336: 'evaporation or wind is to come from a climate file, but none is named.',
  337: 'cannot open the climate file %.',
  338: 'no known format fits the climate file %.',
  339: 'the month in which the run starts is not in the climate file %.',
  343: 'cannot open the RDII interface file %.',
  345: 'the RDII interface file does not fit this model.',
  351: 'cannot open the routing interface file %.',
  353: 'no known format fits the routing interface file %.',
  355: "a pollutant's units are not the model's in the routing interface file %.",
  361: 'cannot open the file of Time Series %.',
  363: 'an entry cannot be read in the file of Time Series %.',
};

const WARNINGS = {
  1: 'wet weather time step shortened to the recording interval of Rain Gage %',
  2: 'maximum depth increased to fit the links of Node %',
  3: 'negative offset taken as zero for Link %',
  4: 'the least allowed drop is used for Conduit %',
  5: 'the least allowed slope is used for Conduit %',
  6: 'dry weather time step lengthened to the wet weather time step',
  7: 'routing time step shortened to the wet weather time step',
  8: 'the drop is greater than the length of Conduit %',
  9: 'the step of the time series is longer than the recording interval of Rain Gage %',
  10: 'the crest is below the downstream invert, to which dynamic wave routing raises it, for Link %',
  11: 'different attributes are compared in Control Rule %',
  12: 'inlet left out, as it does not suit the shape of Conduit %',
};

export type ErrorCode = keyof typeof ERRORS;
export type WarningCode = keyof typeof WARNINGS;

export function errorText(code: ErrorCode, name = ''): string {
  return `ERROR ${code}: ${ERRORS[code].replace('%', () => name)}`;
}

export function warningText(code: WarningCode, name = ''): string {
  return `WARNING ${String(code).padStart(2, '0')}: ${WARNINGS[code].replace('%', () => name)}`;
}

/** What stops a line, or a side file, from being read. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    readonly subject = '',
    readonly detail = '',
  ) {
    super(errorText(code, subject));
  }
}
