package io.benday.ops.ml;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import java.util.List;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/** LabelEncoder's first version: maps strings to their positions in a list, or back. */
@Component(service = OpDefinition.class)
public final class LabelEncoder1 extends TwoWayMapping {
  @Override
  public OpId id() {
    return new OpId(super.id().domain(), "LabelEncoder", 1);
  }

  @Override
  List<String> strings(Attributes attributes) {
    return attributes.getStrings("classes_strings");
  }

  @Override
  long[] integers(Attributes attributes) {
    return LongStream.range(0, strings(attributes).size()).toArray();
  }
}
