/** What a score sheet says of each of its methods. */

import { readOnnxInfo } from '../../backends/onnx/info';
import { sizeOfDims } from '../../backends/value';
import { readsEvents } from '../../contract/event-origin';
import { ABLATIONS, type Method } from '../../contract/jobs';
import type { RestoreSettings } from '../../contract/settings';
import type { Task } from '../../contract/task';
import type { Model } from '../../models/model';
import { stagesFor } from '../../models/stages';
import { labelOf } from '../../models/summary';
import type { Engine } from '../engine';
import { describeRun } from '../exports/description';

/** The numbers that its picture's graphs hold. A weight that two share counts once, unless the exporter made up its name. */
async function parametersOf({ manifest, files }: Model, task: Task): Promise<number> {
  const sizes = new Map<string, number>();
  for (const { graph, weights } of stagesFor(manifest.stages, [manifest.output]).flatMap(
    ({ steps }) => steps,
  )) {
    for (const { name, shape, location } of readOnnxInfo(await files.graph(graph, task)).initializers)
      sizes.set(
        `${name.startsWith('onnx::') ? graph : ''} ${weights}${location ?? name} ${shape.join()}`,
        sizeOfDims(shape),
      );
  }
  return [...sizes.values()].reduce((sum, size) => sum + size, 0);
}

export async function describeMethods(
  { library, backend }: Engine,
  requests: RestoreSettings[],
  task: Task,
): Promise<Method[]> {
  const methods: Method[] = [];
  for (const request of requests) {
    const [model, summary] = [library.get(request.model), library.summary(request.model)];
    const isOff = !request.useEvents && readsEvents(summary);
    const ablation = isOff ? 'none' : request.ablation;
    const variant = ablation ? `, ${ABLATIONS[ablation].toLowerCase()}` : '';
    const name = (model.results ? summary.name : summary.id) + variant;
    const label = labelOf(summary) + variant;
    const isTaken = methods.some((each) => each.label === label);
    methods.push({
      name: methods.some((each) => each.name === name) ? summary.id + variant : name,
      label: isTaken ? `${label} (${summary.id})` : label,
      parameters: model.results ? undefined : await parametersOf(model, task),
      ablation: request.ablation,
      options: request.events,
      ...describeRun(summary, request, backend.kind),
    });
  }
  return methods;
}
