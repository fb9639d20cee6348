import io.benday.ir.Value;
import io.benday.session.Benday;
import io.benday.session.Builder;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;

// Writes a model and its data, to try the plug-ins on. The model is plain ONNX, with StarReLU
// spelled out as an exporter would. Its task is to tell whether a point lies in a circle.

static final int WIDTH = 256;
static final int POINTS = 1024;

final Random random = new Random(1);
final Builder builder = Benday.onClassPath().builder();

void main() throws IOException {
  Value x = builder.input("x", DataType.FLOAT32, "batch", 2);
  Value relu = builder.apply("Relu", dense("hidden", x, WIDTH));
  Value square = builder.apply("Pow", relu, builder.scalarLike(relu, 2));
  Value scale = builder.weight("scale", Tensor.of(new float[] {0.9f}));
  Value bias = builder.weight("bias", Tensor.of(new float[] {-0.4f}));
  builder.output("logits", dense("head", builder.add(builder.mul(scale, square), bias), 2));
  builder.save(Path.of("circle.onnx"));

  List<String> rows = new ArrayList<>(List.of("across,up,inside"));
  for (int row = 0; row < POINTS; row++) {
    double across = random.nextDouble(-1, 1);
    double up = random.nextDouble(-1, 1);
    rows.add(across + "," + up + "," + (Math.hypot(across, up) < 0.8 ? 1 : 0));
  }
  Files.write(Path.of("circle.csv"), rows);
  IO.println("wrote circle.onnx and circle.csv");
}

Value dense(String name, Value x, int width) {
  int depth = (int) x.shape().dim(1);
  Tensor matrix = Tensor.of(new float[depth * width], depth, width);
  matrix.mapFrom(matrix, _ -> random.nextGaussian() / Math.sqrt(depth));
  Value offsets = builder.weight(name + ".bias", Tensor.of(new float[width]));
  return builder.apply("Gemm", x, builder.weight(name + ".weight", matrix), offsets);
}
