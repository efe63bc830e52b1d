import torch
from torch import Tensor, nn


class MyNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.down = nn.Conv2d(3 + 5, 16, 4, stride=2, padding=1)
        self.up = nn.ConvTranspose2d(16, 3, 2, stride=2)

    def forward(self, image: Tensor, voxels: Tensor, brightness: Tensor) -> Tensor:
        features = torch.relu(self.down(torch.cat([image, voxels], dim=1)))
        result: Tensor = image + brightness.view(-1, 1, 1, 1) * self.up(features)
        return result


torch.manual_seed(0)
model = MyNet().eval()  # Load your weights here.
any_size = {2: "height", 3: "width"}
torch.onnx.export(
    model,
    (torch.rand(1, 3, 64, 96), torch.zeros(1, 5, 64, 96), torch.tensor([0.4])),
    "my-net.onnx",
    input_names=["image", "voxels", "brightness"],
    output_names=["output"],
    dynamic_axes={"image": any_size, "voxels": any_size, "output": any_size},
    opset_version=17,
    dynamo=False,
)
