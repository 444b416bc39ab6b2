package shale.launcher;

import java.nio.file.Path;
import org.osgi.framework.BundleContext;
import shale.ir.api.compiler.Compiler;
import shale.launcher.host.Host;
import shale.launcher.host.Installation;
import shale.launcher.host.Plugins;

/**
 * The compiler, for a Java program that knows no OSGi. It is thread-safe, never prints and never exits the JVM.
 *
 * <pre>{@code
 * try (Shale shale = Shale.open()) {
 *     CompileRequest request = CompileRequest.draft().target("gfx900").source("blur.comp", text).build();
 *     byte[] code = shale.compiler().compile(request).stages().get(0).code().bytes();
 * }
 * }</pre>
 */
public final class Shale implements AutoCloseable {
    private final Host host;

    private Shale(Host host) {
        this.host = host;
    }

    /** Starts the installation that this class was loaded from. */
    public static Shale open() {
        return open(Installation.ofThisClass().home());
    }

    /** Starts the installation in a folder, which holds {@code lib} and {@code bundles}. */
    public static Shale open(Path home) {
        Host host = Host.start(new Installation(home));
        host.startManagement();
        return new Shale(host);
    }

    /** Compiles, checks and reconfigures. In an OSGi host, the same interface is a service. */
    public Compiler compiler() {
        return host.compiler();
    }

    /** Installs and removes plug-ins, while compiles run. */
    public Plugins plugins() {
        return host.plugins();
    }

    /** The way into the OSGi framework, for a program that wants its other services. */
    public BundleContext bundleContext() {
        return host.context();
    }

    /** Stops the framework and deletes its files. Compiles in flight get a moment to finish, and are then cancelled. */
    @Override
    public void close() {
        host.close();
    }
}
