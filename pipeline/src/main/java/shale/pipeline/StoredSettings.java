package shale.pipeline;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.cm.ConfigurationEvent;
import org.osgi.service.cm.SynchronousConfigurationListener;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.LoggerFactory;
import shale.ir.api.compiler.Compiler;
import shale.ir.api.compiler.UsageException;

/**
 * Keeps the default settings in ConfigAdmin, where there is one. The listener is synchronous, so an update is in force,
 * or has been refused and logged, by the time that it returns.
 */
@Component(immediate = true)
public final class StoredSettings implements SynchronousConfigurationListener {
    /** Lets any bundle use the configuration. */
    private static final String ANY_LOCATION = "?";

    private static final Set<String> ADMIN_KEYS =
            Set.of(Constants.SERVICE_PID, ConfigurationAdmin.SERVICE_BUNDLELOCATION);

    private final ConfigurationAdmin admin;
    private final PipelineCompiler compiler;

    @Activate
    public StoredSettings(@Reference ConfigurationAdmin admin, @Reference PipelineCompiler compiler) {
        this.admin = admin;
        this.compiler = compiler;
    }

    @Activate
    void activate() {
        load();
        compiler.storeIn(this::store);
    }

    @Deactivate
    void deactivate() {
        compiler.storeIn(null);
    }

    @Override
    public void configurationEvent(ConfigurationEvent event) {
        if (event.getPid().equals(Compiler.PID)) {
            load();
        }
    }

    private synchronized void load() {
        try {
            Map<String, String> settings = new HashMap<>();
            Configuration[] found = admin.listConfigurations("(" + Constants.SERVICE_PID + "=" + Compiler.PID + ")");
            if (found != null) {
                FrameworkUtil.asMap(found[0].getProperties())
                        .forEach((key, value) -> settings.put(key, value.toString()));
            }
            settings.keySet().removeAll(ADMIN_KEYS);
            compiler.apply(settings);
        } catch (IOException | InvalidSyntaxException | UsageException e) {
            LoggerFactory.getLogger(StoredSettings.class).warn("Refused the configuration: {}", e.getMessage());
        }
    }

    private void store(Map<String, String> settings) {
        try {
            admin.getConfiguration(Compiler.PID, ANY_LOCATION)
                    .update(FrameworkUtil.asDictionary(new HashMap<>(settings)));
        } catch (IOException e) {
            throw new UncheckedIOException("the settings are in force, but could not be stored", e);
        }
    }
}
