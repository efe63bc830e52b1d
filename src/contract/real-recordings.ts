/** Real recordings. They are not ours, so the page fetches them from their makers, and only when asked. */

export interface PublishedRecording {
  id: string;
  name: string;
  makers: string;
  licence: string;
  caption: string;
  files: { url: string; bytes: number; sha256: string }[];
}

export const REAL_RECORDINGS: PublishedRecording[] = [
  {
    id: 'chessboard',
    name: 'Blurred chessboard',
    makers: 'Wang, He, Yu, Xia and Yang, eSL-Net, ECCV 2020',
    licence: 'no licence stated',
    caption: 'A waved chessboard, blurred over a long exposure. The events tell where its edges were.',
    files: [
      {
        url: 'https://raw.githubusercontent.com/ShinyWang33/eSL-Net/90609cfe0bf3d153eb9118f72ec9ba33f01cb729/data_example/pic2/images/000030.png',
        bytes: 50095,
        sha256: '7441131ece5be9a4bd5b07ddceb4838e3f7a312ac8f671608a70f3895764af6e',
      },
      {
        url: 'https://raw.githubusercontent.com/ShinyWang33/eSL-Net/90609cfe0bf3d153eb9118f72ec9ba33f01cb729/data_example/pic2/mat/event000030.mat',
        bytes: 4026256,
        sha256: 'af5c89513181ef77652d62d5db69859455ed345dca114c9fa7124683ccc0636c',
      },
    ],
  },
  {
    id: 'newtons-cradle',
    name: 'Newton’s cradle',
    makers: 'Ding et al., E-MLB, IEEE TMM 2023',
    licence: 'MIT licence',
    caption: 'Only what moves fires events. Play the clip, and watch the outer balls.',
    files: [
      {
        url: 'https://raw.githubusercontent.com/KugaMaxx/cuke-emlb/f892032f0cc33284ff01b9e906c59ce0f14d70b7/data/demo/samples/demo-01.aedat4',
        bytes: 3696291,
        sha256: '97ea11518d8b19581774c4a41ac8b87ca78bc66cdfd13d16a312c78891cc1b6c',
      },
    ],
  },
  {
    id: 'cathedral',
    name: 'Cathedral in low light',
    makers: 'Zhang et al., Neuromorphic Imaging with Joint Image Deblurring and Event Denoising',
    licence: 'MIT licence',
    caption: 'One dim frame of a model, with six milliseconds of events.',
    files: [
      {
        url: 'https://raw.githubusercontent.com/pz-even/ni-joint/416a9814455d44e372126b3946f0dc7d5222a35c/data/low_light_model.png',
        bytes: 33464,
        sha256: 'c79f16223ae56edca98b253a2966d3b35b2a052ab499d64873da099f08caa5fa',
      },
      {
        url: 'https://raw.githubusercontent.com/pz-even/ni-joint/416a9814455d44e372126b3946f0dc7d5222a35c/data/low_light_model2.mat',
        bytes: 1515584,
        sha256: 'bc22604ecfa39836fa1535964c9d8c8e086bbbcfe9bb60bddef4b38bdf694ca0',
      },
    ],
  },
  {
    id: 'night-run',
    name: 'Runner at night',
    makers: 'Zhang et al., Neuromorphic Imaging with Joint Image Deblurring and Event Denoising',
    licence: 'MIT licence',
    caption: 'The runner is in the events and not in the frame. The complementary filter shows them.',
    files: [
      {
        url: 'https://raw.githubusercontent.com/pz-even/ni-joint/416a9814455d44e372126b3946f0dc7d5222a35c/data/night_run.png',
        bytes: 8544,
        sha256: 'dbba73362e3c9f8ae91c6885fcd3e741b58e9ea7dff9d1777fd20138bae3902a',
      },
      {
        url: 'https://raw.githubusercontent.com/pz-even/ni-joint/416a9814455d44e372126b3946f0dc7d5222a35c/data/night_run.mat',
        bytes: 95072,
        sha256: 'c5e66bd2137ca7e997897df92fc03dbd5f9aa2e6933c618d80b14b99daa23194',
      },
    ],
  },
  {
    id: 'keyboard',
    name: 'Blurred keyboard',
    makers: 'Zhang et al., Neuromorphic Imaging with Joint Image Deblurring and Event Denoising',
    licence: 'MIT licence',
    caption: 'These events cover only a part of the exposure, so the blur stays.',
    files: [
      {
        url: 'https://raw.githubusercontent.com/pz-even/ni-joint/416a9814455d44e372126b3946f0dc7d5222a35c/data/keyboard.png',
        bytes: 49680,
        sha256: '7dd74abf140d7d45f9159f2f7e44f536813328b73d504ab2f33002ddc86564ea',
      },
      {
        url: 'https://raw.githubusercontent.com/pz-even/ni-joint/416a9814455d44e372126b3946f0dc7d5222a35c/data/keyboard.mat',
        bytes: 799808,
        sha256: 'd02b4517f5c76bfb7f641143d1930a53ac719685e68a90f7004613866ec9c220',
      },
    ],
  },
];
