package io.benday.spark.cluster;

import io.benday.error.InvalidInputException;
import io.benday.error.RunFailedException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;

/** Code as bytes, so that it can be broadcast under Kryo too, which takes no lambda or record. */
final class Closure {
  private Closure() {}

  static byte[] write(Serializable code) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(code);
    } catch (IOException e) {
      throw new InvalidInputException(
          "code for the executors refers to an object that cannot be sent to them (%s); make it inside that code"
              .formatted(e));
    }
    return bytes.toByteArray();
  }

  static <T> T read(byte[] bytes, Class<T> type) {
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes)) {
          @Override
          protected Class<?> resolveClass(ObjectStreamClass named) throws ClassNotFoundException {
            Class<?> primitive = Class.forPrimitiveName(named.getName());
            return primitive != null
                ? primitive
                : Class.forName(
                    named.getName(), false, Thread.currentThread().getContextClassLoader());
          }
        }) {
      return type.cast(in.readObject());
    } catch (IOException | ClassNotFoundException e) {
      throw new RunFailedException(
          "an executor cannot load the driver's code (%s); send its jar with --jars".formatted(e),
          e);
    }
  }
}
