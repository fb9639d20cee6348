package io.benday.ops.ml;

import io.benday.ir.Attributes;
import io.benday.op.OpDefinition;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Maps strings to integers, or back, by two lists of equal length. */
@Component(service = OpDefinition.class)
public final class CategoryMapper extends TwoWayMapping {
  @Override
  List<String> strings(Attributes attributes) {
    return attributes.getStrings("cats_strings");
  }

  @Override
  long[] integers(Attributes attributes) {
    return attributes.getInts("cats_int64s");
  }
}
