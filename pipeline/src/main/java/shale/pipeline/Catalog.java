package shale.pipeline;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import shale.ir.api.compiler.CompilerFault;
import shale.ir.api.compiler.Origin;
import shale.ir.api.compiler.PipelineEntry;
import shale.ir.api.compiler.UsageException;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.service.Backend;
import shale.ir.api.service.Frontend;
import shale.ir.api.service.OpcodeProvider;
import shale.ir.api.service.Option;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Simplifier;
import shale.ir.api.service.Step;
import shale.ir.api.service.Target;

/** One immutable set of services, sorted by what they are and how they rank. */
final class Catalog {
    /** A pass or rewriter with its description, which is asked for once. */
    record Described(Step step, PassInfo info) {}

    private final List<Registered> services;
    private final List<Departure> departures;
    private final List<Slot<Frontend>> frontends = new ArrayList<>();
    private final List<Offer<Described>> steps = new ArrayList<>();
    private final List<Offer<Simplifier>> simplifiers;
    private final SortedMap<String, Offer<Backend>> backends = new TreeMap<>();
    private final OpcodeTable opcodes;

    /**
     * Sorts the services.
     *
     * @throws CompilerFault if one cannot describe itself, or two opcodes have one name
     */
    Catalog(Collection<Registered> unsorted, List<Departure> departures) {
        List<Registered> sorted = new ArrayList<>(unsorted);
        Collections.sort(sorted);
        this.services = List.copyOf(sorted);
        this.departures = departures;
        for (Offer<Frontend> offer : Offer.winners(offers(Frontend.class, Frontend::name))) {
            frontends.add(offer.place(PipelineEntry.Kind.FRONTEND, null, true, Map.of()));
        }
        for (Offer<Backend> offer :
                Offer.winners(offers(Backend.class, backend -> backend.target().name()))) {
            backends.put(offer.name(), offer);
        }
        for (Registered registered : services) {
            if (registered.service() instanceof Step step) {
                PassInfo info = registered.ask(step::info);
                steps.add(new Offer<>(info.name(), new Described(step, info), registered, List.of()));
            }
        }
        this.simplifiers = Offer.winners(offers(Simplifier.class, simplifier -> "simplify"));
        this.opcodes = opcodeTable();
    }

    private <T> List<Offer<T>> offers(Class<T> type, Function<T, String> naming) {
        List<Offer<T>> offers = new ArrayList<>();
        for (Registered registered : services) {
            if (type.isInstance(registered.service())) {
                T service = type.cast(registered.service());
                offers.add(new Offer<>(registered.ask(() -> naming.apply(service)), service, registered, List.of()));
            }
        }
        return offers;
    }

    private OpcodeTable opcodeTable() {
        List<Opcode> added = new ArrayList<>();
        OpcodeTable table = OpcodeTable.BUILT_IN;
        for (Registered registered : services) {
            if (registered.service() instanceof OpcodeProvider provider) {
                added.addAll(registered.ask(provider::opcodes));
                table = registered.ask(() -> new OpcodeTable(added));
            }
        }
        return table;
    }

    List<Registered> services() {
        return services;
    }

    List<Departure> departures() {
        return departures;
    }

    List<Slot<Frontend>> frontends() {
        return frontends;
    }

    OpcodeTable opcodes() {
        return opcodes;
    }

    List<String> targets() {
        return List.copyOf(backends.keySet());
    }

    Optional<Offer<Simplifier>> simplifier() {
        return simplifiers.stream().findFirst();
    }

    Offer<Backend> backend(String target) {
        Offer<Backend> backend = backends.get(target);
        if (backend == null) {
            throw new UsageException(
                    "unknown target '" + target + "'; the targets are " + String.join(", ", targets()));
        }
        return backend;
    }

    /** The best step of each name, among those that are for the target. */
    List<Offer<Described>> steps(Target target) {
        List<Offer<Described>> applicable = new ArrayList<>();
        for (Offer<Described> offer : steps) {
            PassInfo info = offer.service().info();
            if ((info.targets().isEmpty() || info.targets().contains(target.name()))
                    && Stream.concat(info.provides().stream(), info.requires().stream())
                            .map(Target::without)
                            .noneMatch(target::has)
                    && offer.registered().ask(() -> offer.service().step().appliesTo(target))) {
                applicable.add(offer);
            }
        }
        return Offer.winners(applicable);
    }

    /** Every setting by its key. Where services share a key, the best one describes it. */
    SortedMap<String, Option> options() {
        SortedMap<String, Option> options = new TreeMap<>();
        for (Offer<Described> offer : steps) {
            for (Option option : Settings.optionsOf(offer.service().info())) {
                options.putIfAbsent(offer.name() + "." + option.name(), option);
            }
        }
        for (Offer<Backend> offer : backends.values()) {
            for (Option option : offer.registered().ask(offer.service()::options)) {
                options.putIfAbsent(offer.name() + "." + option.name(), option);
            }
        }
        return options;
    }

    /** What is left when a host takes services away, with a record of the ones that a target cannot do without. */
    Catalog without(Collection<Registered> gone) {
        List<Departure> missed = new ArrayList<>(departures);
        for (Offer<Backend> backend : backends.values()) {
            for (Offer<Described> offer : steps(backend.service().target())) {
                Origin origin = offer.registered().origin();
                if (offer.service().info().mandatory() && !origin.thirdParty() && gone.contains(offer.registered())) {
                    missed.add(new Departure(backend.name(), offer.name(), origin));
                }
            }
        }
        List<Registered> remaining = new ArrayList<>(services);
        remaining.removeAll(gone);
        return new Catalog(remaining, missed.stream().distinct().toList());
    }
}
