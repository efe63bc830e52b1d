import type { Backend } from '../backends/backend';
import type { Graph } from '../backends/value';
import { LPIPS_FILES } from '../contract/lpips-files';
import { nameOf } from '../formats/paths';
import type { SourceFile } from '../formats/source-file';
import { describeSize, type Frame, wholeOf } from '../imaging/frame';
import { LPIPS_NETWORKS, type LpipsNetwork } from '../metrics/list';
import type { StateDict } from '../models/checkpoints/tensors';
import type { LpipsPart } from '../models/lpips';

const NAMES = { alex: 'AlexNet', vgg: 'VGG' };
/** The widest tensor, in values a pixel of one picture. */
const WIDEST = { alex: 8, vgg: 128 };

/** The weights that the user has given, and the graphs that are made of them. */
export class Lpips {
  private readonly parts = new Map<`${LpipsNetwork} ${LpipsPart}`, StateDict>();
  private readonly graphs = new Map<LpipsNetwork, Graph>();

  constructor(private readonly backend: Backend) {}

  /** For each network, the makers' files that it still needs. */
  missing(): Record<string, string[]> {
    const of = (network: LpipsNetwork): string[] =>
      (['backbone', 'linear'] as const).flatMap((part) =>
        this.parts.has(`${network} ${part}`) ? [] : LPIPS_FILES[network][part].url,
      );
    return Object.fromEntries(LPIPS_NETWORKS.map((network) => [network, of(network)]));
  }

  /** Says whether the file is one of LPIPS's. One that does not read is left to whoever takes it next. */
  async take(file: SourceFile): Promise<boolean> {
    const { readStateDict } = await import('../models/import/checkpoint');
    const tensors = await readStateDict(file).catch(() => undefined);
    const found = tensors && (await import('../models/lpips')).lpipsPartOf(tensors);
    if (!tensors || !found) return false;
    this.parts.set(`${found.network} ${found.part}`, tensors);
    await this.graphs.get(found.network)?.release();
    this.graphs.delete(found.network);
    return true;
  }

  assertReady(network: LpipsNetwork): void {
    const names = this.missing()[network].map(nameOf);
    if (names.length > 0)
      throw new Error(`LPIPS (${NAMES[network]}) needs ${names.join(' and ')}; see docs/lab.md.`);
  }

  async distance(network: LpipsNetwork, a: Frame, b: Frame): Promise<number> {
    const { BACKBONES, lpipsGraph } = await import('../models/lpips');
    const { backend } = this;
    const { width, height } = a;
    const isSmall = Math.min(width, height) < BACKBONES[network].smallestSide;
    if (isSmall || width * height * WIDEST[network] > backend.largestTensor)
      throw new Error(
        `${describeSize(a)} is too ${isSmall ? 'small' : 'large'} for LPIPS (${NAMES[network]}).`,
      );
    let graph = this.graphs.get(network);
    if (!graph) {
      const own = (['backbone', 'linear'] as const).flatMap((part) => [
        ...(this.parts.get(`${network} ${part}`) ?? []),
      ]);
      const bytes = await lpipsGraph(network, new Map(own));
      graph = await backend.openGraph({ name: 'LPIPS', bytes, gpuOnly: false, data: () => undefined });
      this.graphs.set(network, graph);
    }
    // Scores are of the 8-bit pictures.
    const images = [a, b].map(({ rgba }) => backend.image({ width, height, rgba }, wholeOf(a)));
    const pictures = backend.join(images, [2, 3, height, width]);
    try {
      const { distance } = await graph.run({ pictures });
      return (await backend.read(distance).finally(() => distance.release()))[0];
    } finally {
      for (const value of [pictures, ...images]) value.release();
    }
  }
}
