package shale.launcher.host;

import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import shale.ir.api.compiler.CompilerFault;
import shale.ir.api.compiler.Deployment;

/**
 * The plug-ins of a running compiler. A change is made whole or not at all: new bundles start beside the old ones, the
 * coordinator checks and publishes the new pipelines, and the old bundles go once the last compile has left them.
 */
public final class Plugins {
    /**
     * An installed plug-in.
     *
     * @param name its bundle's symbolic name, or the name of its rule file
     */
    public record Plugin(String name, String version, Path file) {}

    private record Installed(PluginFile file, Bundle bundle) {}

    private final Host host;
    private final Map<String, Installed> installed = new TreeMap<>();
    private final Retirement retirement;
    private long installations;

    Plugins(Host host) {
        this.host = host;
        this.retirement = new Retirement(host.context());
    }

    /** The plug-ins in the order of their names. */
    public synchronized List<Plugin> list() {
        List<Plugin> plugins = new ArrayList<>();
        installed.forEach((name, plugin) -> plugins.add(new Plugin(
                name, plugin.bundle().getVersion().toString(), plugin.file().path())));
        return plugins;
    }

    /**
     * Installs bundles and rule files as one change, each in place of any plug-in of its name. Compiles that start
     * after this returns use them.
     *
     * @return completes when the plug-ins that were replaced have been uninstalled
     * @throws PluginRefusal if one cannot be read or started, or a pipeline would break
     */
    public CompletableFuture<Void> install(Path... files) {
        return change(List.of(files), Set.of());
    }

    /**
     * Removes plug-ins by name, as one change.
     *
     * @return completes when they have been uninstalled, after the compiles that use them
     * @throws PluginRefusal if there is no such plug-in, or another one needs it
     */
    public CompletableFuture<Void> remove(String... names) {
        return change(List.of(), Set.copyOf(List.of(names)));
    }

    synchronized CompletableFuture<Void> change(List<Path> files, Set<String> removed) {
        for (String name : removed) {
            if (!installed.containsKey(name)) {
                throw new PluginRefusal("no plug-in is called '" + name + "'; the plug-ins are " + installed.keySet());
            }
        }
        Map<String, Installed> arriving = new LinkedHashMap<>();
        Map<String, Installed> leaving = new HashMap<>(installed);
        try {
            files.forEach(file -> stage(PluginFile.read(file), arriving));
            leaving.keySet().removeIf(name -> !removed.contains(name) && !arriving.containsKey(name));
            start(arriving, leaving);
            CompletableFuture<Void> drained = host.service(Deployment.class).publish(ids(arriving), ids(leaving));
            installed.keySet().removeAll(leaving.keySet());
            installed.putAll(arriving);
            return retirement.uninstall(bundles(leaving), drained);
        } catch (RuntimeException | LinkageError e) {
            retirement.reveal(bundles(leaving));
            retirement
                    .uninstall(bundles(arriving), CompletableFuture.completedFuture(null))
                    .join();
            throw e instanceof PluginRefusal refusal
                    ? refusal
                    : new PluginRefusal(e instanceof CompilerFault ? String.valueOf(e.getMessage()) : e.toString(), e);
        }
    }

    private void stage(PluginFile file, Map<String, Installed> arriving) {
        Bundle bundle;
        try {
            bundle = host.context().installBundle("plugin:" + ++installations, new ByteArrayInputStream(file.jar()));
        } catch (BundleException e) {
            Throwable reason = Objects.requireNonNullElse(e.getCause(), e);
            throw new PluginRefusal(file.path() + " is not a whole bundle: " + reason.getMessage(), e);
        }
        host.service(Deployment.class).withhold(bundle.getBundleId());
        String name = bundle.getSymbolicName();
        Installed twin = name == null ? null : arriving.get(name);
        if (name != null && twin == null) {
            arriving.put(name, new Installed(file, bundle));
            return;
        }
        retirement
                .uninstall(List.of(bundle), CompletableFuture.completedFuture(null))
                .join();
        throw new PluginRefusal(
                twin == null
                        ? file.path() + " is not a bundle: its manifest has no Bundle-SymbolicName"
                        : file.path() + " and " + twin.file().path() + " are both called " + name);
    }

    /** Starts the new plug-ins. Rule files are bound to their opcodes and conditions, so they are read again if those change. */
    private void start(Map<String, Installed> arriving, Map<String, Installed> leaving) {
        startBundles(arriving, leaving);
        if (Stream.concat(bundles(arriving).stream(), bundles(leaving).stream())
                .anyMatch(PluginRules::addsVocabulary)) {
            restage(PluginRules::hasRules, arriving, leaving);
            startBundles(arriving, leaving);
        }
        for (Installed plugin : arriving.values()) {
            if (PluginRules.hasRules(plugin.bundle())) {
                PluginRules.register(host, plugin.bundle(), plugin.file(), retirement::stays);
            }
        }
    }

    /** A plug-in that is wired to one that leaves starts afresh too, or the refresh would stop it in mid-compile. */
    private void startBundles(Map<String, Installed> arriving, Map<String, Installed> leaving) {
        restage(retirement.dependents(bundles(leaving))::contains, arriving, leaving);
        retirement.hide(bundles(leaving));
        PluginStart.start(host, bundles(arriving));
    }

    private void restage(Predicate<Bundle> affected, Map<String, Installed> arriving, Map<String, Installed> leaving) {
        installed.forEach((name, plugin) -> {
            if (!leaving.containsKey(name) && affected.test(plugin.bundle())) {
                leaving.put(name, plugin);
                stage(plugin.file(), arriving);
            }
        });
    }

    void close() {
        retirement.close();
    }

    private static List<Bundle> bundles(Map<String, Installed> plugins) {
        return plugins.values().stream().map(Installed::bundle).toList();
    }

    private static Set<Long> ids(Map<String, Installed> plugins) {
        return bundles(plugins).stream().map(Bundle::getBundleId).collect(Collectors.toSet());
    }
}
