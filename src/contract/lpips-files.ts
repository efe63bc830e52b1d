import type { LpipsNetwork } from '../metrics/list';

export interface PublishedFile {
  url: string;
  /** How its SHA-256 begins. */
  hash: string;
}

const TORCHVISION = 'https://download.pytorch.org/models';
const LINEAR = 'https://raw.githubusercontent.com/richzhang/PerceptualSimilarity/master/lpips/weights/v0.1';

/** Where their makers publish the two files that each kind of LPIPS needs. */
export const LPIPS_FILES: Record<LpipsNetwork, Record<'backbone' | 'linear', PublishedFile>> = {
  alex: {
    backbone: { url: `${TORCHVISION}/alexnet-owt-7be5be79.pth`, hash: '7be5be79' },
    linear: { url: `${LINEAR}/alex.pth`, hash: 'df73285e35b22355a2df87cdb6b70b34' },
  },
  vgg: {
    backbone: { url: `${TORCHVISION}/vgg16-397923af.pth`, hash: '397923af' },
    linear: { url: `${LINEAR}/vgg.pth`, hash: 'a78928a0af1e5f0fcb1f3b9e8f8c3a2a' },
  },
};
