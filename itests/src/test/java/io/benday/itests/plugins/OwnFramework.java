package io.benday.itests.plugins;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.launch.FrameworkFactory;

/** An application's launcher, which knows the standard OSGi API and nothing of Benday. */
public final class OwnFramework {
  private OwnFramework() {}

  /** Takes a folder for the framework's storage, and the bundles in the order to start them. */
  public static void main(String[] arguments) throws Exception {
    FrameworkFactory factory = ServiceLoader.load(FrameworkFactory.class).findFirst().orElseThrow();
    Framework framework = factory.newFramework(Map.of(Constants.FRAMEWORK_STORAGE, arguments[0]));
    framework.start();
    try {
      BundleContext context = framework.getBundleContext();
      List<Bundle> bundles = new ArrayList<>();
      for (String location : List.of(arguments).subList(1, arguments.length)) {
        bundles.add(context.installBundle(location));
      }
      for (Bundle bundle : bundles) {
        bundle.start();
      }
      Supplier<?> application = context.getService(context.getServiceReference(Supplier.class));
      System.out.println(framework.getSymbolicName() + ": " + application.get());
    } finally {
      framework.stop();
      framework.waitForStop(0);
    }
  }
}
