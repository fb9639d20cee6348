package io.benday.onnx;

import com.google.protobuf.ByteString;
import io.benday.onnx.wire.Wire;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Describes tensors, and gathers their elements for the model's file or for one beside it. */
final class TensorWriter {
  /** Shapes and axes stay in the model, where other tools' shape inference looks for them. */
  private static final int SMALLEST_EXTERNAL = 1024;

  /** A page, so that a reader can map each tensor alone. */
  private static final int ALIGNMENT = 4096;

  private final RawData rawData = new RawData();
  private final Pieces externalData = new Pieces();
  private final @Nullable String location;

  private TensorWriter(@Nullable String location) {
    this.location = location;
  }

  static TensorWriter inline() {
    return new TensorWriter(null);
  }

  static TensorWriter external(String location) {
    return new TensorWriter(location);
  }

  Wire.Tensor write(String name, Tensor tensor) {
    Wire.Tensor.Builder wire =
        Wire.Tensor.newBuilder().setName(name).setElementType(tensor.dataType().onnxCode());
    for (long dim : tensor.shape().dims()) {
      wire.addDims(dim);
    }
    MemorySegment bytes =
        PackedElements.arePacked(tensor.dataType()) ? PackedElements.pack(tensor) : tensor.bytes();
    if (tensor.dataType() == DataType.STRING) {
      for (long i = 0; i < tensor.size(); i++) {
        wire.addStrings(ByteString.copyFromUtf8(tensor.getString(i)));
      }
    } else if (location == null || bytes.byteSize() < SMALLEST_EXTERNAL) {
      wire.setRawData(rawData.deposit(bytes));
    } else {
      int padding = Math.floorMod(-externalData.byteSize(), ALIGNMENT);
      externalData.add(MemorySegment.ofArray(new byte[padding]));
      wire.setExternal(true)
          .addExternalPlace(property(ExternalFiles.LOCATION, location))
          .addExternalPlace(property(ExternalFiles.OFFSET, Long.toString(externalData.byteSize())))
          .addExternalPlace(property(ExternalFiles.LENGTH, Long.toString(bytes.byteSize())));
      externalData.add(bytes);
    }
    return wire.build();
  }

  RawData rawData() {
    return rawData;
  }

  Pieces externalData() {
    return externalData;
  }

  static Wire.Property property(String key, String value) {
    return Wire.Property.newBuilder().setKey(key).setValue(value).build();
  }
}
