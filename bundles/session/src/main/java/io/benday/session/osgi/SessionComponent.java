package io.benday.session.osgi;

import io.benday.plugin.Registry;
import io.benday.session.Benday;
import java.util.List;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/** Publishes {@link Benday} as a service, over the extensions that other bundles publish. */
@Component(
    immediate = true,
    service = {})
public final class SessionComponent {
  private final Whiteboard whiteboard;
  private final ServiceRegistration<Benday> registration;

  @Activate
  public SessionComponent(BundleContext context) {
    whiteboard = Whiteboard.open(context, Registry.of(List.of()));
    registration = context.registerService(Benday.class, whiteboard.benday(), null);
  }

  @Deactivate
  void deactivate() {
    registration.unregister();
    whiteboard.close();
  }
}
