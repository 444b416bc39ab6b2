package shale.ir.api.service;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What a pass or rewriter tells the coordinator, which derives the pipeline from it.
 *
 * @param name also the prefix of its settings; among services of one name, the highest ranking wins
 * @param phases a pass runs once in each; a rewriter is active throughout each
 * @param mandatory whether compiles need it: it then runs at {@code -O0} too and cannot be switched off
 * @param targets the target names that it is for, or empty for all
 * @param after names or provided properties that come first if they are present
 * @param before names or provided properties that come later if they are present
 * @param requires properties that an earlier pass must provide
 * @param provides properties of the IR that hold once it has run; see {@link IrProperties}
 */
public record PassInfo(
        String name,
        String description,
        Set<Phase> phases,
        boolean mandatory,
        Set<String> targets,
        Set<String> after,
        Set<String> before,
        Set<String> requires,
        Set<String> provides,
        List<Option> options) {
    public PassInfo {
        phases = Set.copyOf(phases);
        targets = Set.copyOf(targets);
        after = Set.copyOf(after);
        before = Set.copyOf(before);
        requires = Set.copyOf(requires);
        provides = Set.copyOf(provides);
        options = List.copyOf(options);
    }

    /** Starts the description of an optional pass for every target. */
    public static Draft named(String name, String description) {
        return new Draft(name, description);
    }

    /** Collects the parts of a description. */
    public static final class Draft {
        private final String name;
        private final String description;
        private final List<Option> options = new ArrayList<>();
        private Set<Phase> phases = Set.of(Phase.OPTIMIZE);
        private boolean mandatory;
        private Set<String> targets = Set.of();
        private Set<String> after = Set.of();
        private Set<String> before = Set.of();
        private Set<String> requires = Set.of();
        private Set<String> provides = Set.of();

        private Draft(String name, String description) {
            this.name = name;
            this.description = description;
        }

        public Draft in(Phase... values) {
            phases = Set.of(values);
            return this;
        }

        public Draft mandatory() {
            mandatory = true;
            return this;
        }

        public Draft targets(String... names) {
            targets = Set.of(names);
            return this;
        }

        public Draft after(String... names) {
            after = Set.of(names);
            return this;
        }

        public Draft before(String... names) {
            before = Set.of(names);
            return this;
        }

        public Draft requires(String... properties) {
            requires = Set.of(properties);
            return this;
        }

        public Draft provides(String... properties) {
            provides = Set.of(properties);
            return this;
        }

        public Draft option(Option option) {
            options.add(option);
            return this;
        }

        public PassInfo build() {
            return new PassInfo(
                    name, description, phases, mandatory, targets, after, before, requires, provides, options);
        }
    }
}
