package io.benday.testkit;

import io.benday.device.DeviceKernel;
import io.benday.plugin.Origin;
import io.benday.plugin.Registry;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a device and a kernel of any kind, to see whether it is used. A device chooses
 * with yes-or-no questions, so any other call that hands the kernel something puts it to work.
 */
final class KernelSpy implements InvocationHandler {
  private final DeviceKernel kernel;
  private final Set<String> refusals = ConcurrentHashMap.newKeySet();
  private volatile boolean used;

  KernelSpy(DeviceKernel kernel) {
    this.kernel = kernel;
  }

  /** Returns a registry that also has the watched kernel, ranked above all others. */
  Registry addTo(Registry registry) {
    List<Registry.Entry> entries = new ArrayList<>(registry.entries());
    Origin origin = new Origin(kernel.getClass().getName(), "0.0.0");
    entries.add(new Registry.Entry(standIn(), origin, Integer.MAX_VALUE));
    return Registry.of(entries);
  }

  private DeviceKernel standIn() {
    Class<?>[] interfaces =
        Stream.<Class<?>>iterate(kernel.getClass(), Objects::nonNull, Class::getSuperclass)
            .flatMap(type -> Arrays.stream(type.getInterfaces()))
            .flatMap(KernelSpy::publicFaces)
            .distinct()
            .toArray(Class<?>[]::new);
    return (DeviceKernel)
        Proxy.newProxyInstance(kernel.getClass().getClassLoader(), interfaces, this);
  }

  private static Stream<Class<?>> publicFaces(Class<?> type) {
    return Modifier.isPublic(type.getModifiers()) && !type.isSealed()
        ? Stream.of(type)
        : Arrays.stream(type.getInterfaces()).flatMap(KernelSpy::publicFaces);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
      throws Throwable {
    Object answer;
    try {
      answer = method.invoke(kernel, arguments);
    } catch (InvocationTargetException e) {
      throw Objects.requireNonNullElse(e.getCause(), e);
    }
    if (method.getReturnType() != boolean.class) {
      if (method.getParameterCount() > 0) {
        used = true;
      }
    } else if (Objects.equals(answer, false)) {
      refusals.add(method.getName());
    }
    return answer;
  }

  void requireUsedBy(String device) {
    if (!used) {
      throw new AssertionError(
          "device %s never used kernel %s: %s".formatted(device, kernel.name(), likelyCause()));
    }
  }

  private String likelyCause() {
    if (refusals.contains("accepts")) {
      return "its accepts() returned false";
    }
    if (refusals.contains("isWrittenFor")) {
      return "its isWrittenFor() returned false; override that, or move it to the op's package";
    }
    return "it was offered no node. Is it a kernel for this device, does its ops() list the"
        + " graph's op, and does the device offer kernels nodes of these types?";
  }
}
