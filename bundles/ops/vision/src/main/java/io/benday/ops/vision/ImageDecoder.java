package io.benday.ops.vision;

import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Decodes an image file's bytes to uint8 [height, width, channels]. A damaged file gives an empty
 * image, as ONNX asks; a format that cannot be decoded, or a huge size, is an error.
 */
@Component(service = OpDefinition.class)
public final class ImageDecoder implements OpDefinition, PlainKernel {
  @Override
  public OpId id() {
    return OpId.onnx("ImageDecoder").since(20);
  }

  private static String pixelFormat(Operands operands) {
    return Checks.choice(operands, "pixel_format", "RGB", "BGR", "Grayscale");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    operands.typed(0, DataType.UINT8);
    long channels = pixelFormat(operands).equals("Grayscale") ? 1 : 3;
    return List.of(TensorType.of(DataType.UINT8, Shape.UNKNOWN, Shape.UNKNOWN, channels));
  }

  @Override
  public void evaluate(Invocation call) {
    byte[] file = call.input(0).bytes().toArray(ValueLayout.JAVA_BYTE);
    call.setOutput(0, decode(file).toTensor(pixelFormat(call)));
  }

  private static Picture decode(byte[] file) {
    if (file.length == 0) {
      return Picture.EMPTY;
    }
    try {
      return PortableMap.recognises(file) ? PortableMap.read(file) : JdkImages.read(file);
    } catch (IOException _) {
      return Picture.EMPTY;
    }
  }
}
