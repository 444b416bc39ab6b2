package shale.launcher.fuzz;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Function;
import shale.ir.api.Stage;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.compiler.Compiler;
import shale.ir.api.compiler.CompilerFault;
import shale.ir.api.service.Source;
import shale.ir.api.source.CompileException;
import shale.launcher.run.Machine;
import shale.sim.core.Binding;
import shale.sim.core.Buffer;
import shale.sim.core.Device;
import shale.sim.core.SimulationException;

/**
 * Tries one target on random kernels.
 *
 * @param requests makes a request with the user's options
 */
public record Fuzzer(
        Compiler compiler, Function<List<Source>, CompileRequest.Draft> requests, Machine reference, Machine subject) {
    /** One in this many settings gets a random value. */
    private static final int SETTING_ODDS = 8;

    /** One way to compile. */
    private record Variant(boolean optimizing, Map<String, String> settings) {
        String options() {
            StringBuilder options = new StringBuilder(optimizing ? "" : " -O0");
            settings.forEach((key, value) -> options.append(" --set " + key + "=" + value));
            return options.toString();
        }
    }

    private static final Variant OPTIMIZED = new Variant(true, Map.of());
    private static final Variant UNOPTIMIZED = new Variant(false, Map.of());

    /** Runs a seed's kernel optimized, unoptimized and with random settings. Describes any failure, shrunk. */
    public Optional<String> check(long seed) {
        String kernel = RandomKernel.of(seed);
        byte[] expected = run(reference, UNOPTIMIZED, kernel, seed);
        for (Variant variant : List.of(OPTIMIZED, UNOPTIMIZED, randomVariant(seed))) {
            if (fault(variant, kernel, seed, expected).isPresent()) {
                Variant simplest = simplest(variant, kernel, seed);
                String small = RandomKernel.shrink(
                        kernel, fewer -> fault(simplest, fewer, seed).isPresent());
                return fault(simplest, small, seed)
                        .or(() -> Optional.of("the failure does not repeat"))
                        .map(fault -> "-t " + subject.target() + simplest.options() + ": " + fault + "\n" + small);
            }
        }
        return Optional.empty();
    }

    /** Switches off some optional steps, and changes some settings that have a list of choices. */
    private Variant randomVariant(long seed) {
        SplittableRandom random = new SplittableRandom(~seed);
        Map<String, String> settings = new TreeMap<>();
        compiler.options().forEach((key, option) -> {
            List<String> choices = key.endsWith(".enabled") ? List.of("false") : option.choices();
            if (!choices.isEmpty() && random.nextInt(SETTING_ODDS) == 0) {
                settings.put(key, choices.get(random.nextInt(choices.size())));
            }
        });
        return new Variant(true, settings);
    }

    /** Leaves out the settings that a failure does not need. */
    private Variant simplest(Variant variant, String kernel, long seed) {
        Variant simplest = variant;
        for (String key : variant.settings().keySet()) {
            Variant fewer = new Variant(variant.optimizing(), new TreeMap<>(simplest.settings()));
            fewer.settings().remove(key);
            simplest = fault(fewer, kernel, seed).isPresent() ? fewer : simplest;
        }
        return simplest;
    }

    /** A kernel that has lost a declaration by shrinking is no longer a test, and shows no fault. */
    private Optional<String> fault(Variant variant, String kernel, long seed) {
        try {
            return fault(variant, kernel, seed, run(reference, UNOPTIMIZED, kernel, seed));
        } catch (CompileException e) {
            return Optional.empty();
        }
    }

    private Optional<String> fault(Variant variant, String kernel, long seed, byte[] expected) {
        try {
            int first = Arrays.mismatch(expected, run(subject, variant, kernel, seed));
            return first < 0 ? Optional.empty() : Optional.of("the buffer differs at byte " + first);
        } catch (CompileException | CompilerFault | SimulationException e) {
            return String.valueOf(e.getMessage()).lines().findFirst();
        }
    }

    private byte[] run(Machine machine, Variant variant, String kernel, long seed) {
        CompileRequest.Draft request = requests.apply(List.of(Source.of("random.comp", kernel)))
                .target(machine.target())
                .optimizing(variant.optimizing());
        variant.settings().forEach(request::set);
        SplittableRandom random = new SplittableRandom(seed);
        byte[] cells = new byte[RandomKernel.BUFFER_BYTES];
        byte[] uniforms = new byte[RandomKernel.UNIFORM_BYTES];
        random.nextBytes(cells);
        random.nextBytes(uniforms);
        Device device = new Device(Device.DEFAULT_STEP_LIMIT);
        Buffer aliased = device.bindBuffer(new Binding(0, 0, 0), cells);
        device.buffers().bind(new Binding(0, 1, 0), aliased);
        device.bindBuffer(new Binding(0, 2, 0), uniforms)
                .store(RandomKernel.ADDRESS_OFFSET, Long.BYTES, aliased.address());
        machine.load(compiler.compile(request.build()))
                .executable(Stage.COMPUTE)
                .dispatch(device, 1, 1, 1);
        return aliased.bytes();
    }
}
