package shale.frontend.glsl.link;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.language.Log;
import shale.frontend.glsl.language.Stages;
import shale.frontend.glsl.tree.GlslFunction;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.tree.Traits;
import shale.frontend.glsl.tree.Unit;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Qualifiers;
import shale.ir.api.BuiltIn;
import shale.ir.api.Stage;
import shale.ir.api.service.Environment;

/** Joins the compilation units of one stage: one variable for each global, and one body for each function. */
public final class StageLinker {
    private final Log log;
    private final List<Unit> units;

    private StageLinker(List<Unit> units, Log log) {
        this.log = log;
        this.units = units;
    }

    public static LinkedStage link(List<Unit> units, Log log) {
        StageLinker linker = new StageLinker(units, log);
        List<GlslVariable> globals = units.size() == 1 ? units.get(0).globals() : linker.mergeGlobals();
        if (units.size() > 1) {
            linker.resolveFunctions();
        }
        LinkedStage stage = new LinkedStage(log, units, globals, linker.findMain(), linker.mergeInputLayouts());
        log.stopIfFailed();
        return stage;
    }

    private List<GlslVariable> mergeGlobals() {
        Map<String, GlslVariable> known = new HashMap<>();
        List<GlslVariable> globals = new ArrayList<>();
        for (Unit unit : units) {
            checkPerVertex(unit);
            for (GlslVariable variable : unit.globals()) {
                String key =
                        variable.block() == null ? variable.name() : variable.storage() + " " + variable.linkName();
                GlslVariable first = known.putIfAbsent(key, variable);
                if (first == null || variable.constancy() == Traits.Constancy.SPECIALIZED) {
                    globals.add(variable);
                } else {
                    merge(first, variable);
                }
            }
        }
        return globals;
    }

    private void checkPerVertex(Unit unit) {
        for (Unit other : units) {
            Set<String> listed = other.perVertexMembers();
            boolean uses = unit.perVertexMembers() != null
                    || unit.globals().stream()
                            .anyMatch(variable -> variable.isPredeclared() && variable.has(Qualifier.OUT));
            if (listed != null && uses && !listed.equals(unit.perVertexMembers())) {
                log.error(
                        unit.position(),
                        "every file of a stage that uses 'gl_PerVertex' must redeclare it in the same way");
            }
        }
    }

    private void merge(GlslVariable first, GlslVariable later) {
        String difference = first.storage() == later.storage() ? Matching.unify(first, later) : "storage";
        boolean instances = first.storage() == GlslVariable.Storage.UNIFORM
                || first.storage() == GlslVariable.Storage.BUFFER
                || first.name().equals(later.name());
        if (difference == null
                && (!instances || first.name().isEmpty() != later.name().isEmpty())) {
            difference = "instance name";
        }
        boolean placed = first.builtIn() == BuiltIn.FRAG_COORD;
        long invariance = first.isPredeclared() ? 0 : Qualifier.INVARIANT.bit();
        if (difference == null
                && (!Matching.qualifiers(first, later, Qualifier.FRAGMENT_ORIGIN | Qualifier.AUXILIARY | invariance)
                        || (placed && first.isRedeclared() != later.isRedeclared()))) {
            difference = "qualifiers";
        }
        if (difference != null) {
            log.error(
                    later.position(),
                    "'" + later.linkName() + "' differs in its " + difference + " from its declaration in another file",
                    List.of(log.note(first.position(), "the other declaration")));
        }
        first.qualifiers()
                .addAll(later.qualifiers()
                        .among(Qualifier.DEPTH | Qualifier.mask(Qualifier.INVARIANT, Qualifier.PRECISE)));
        first.qualifiers().inherit(later.qualifiers(), Qualifier.INTERPOLATION);
        later.mergeInto(first);
    }

    private void resolveFunctions() {
        Map<String, GlslFunction> bodies = new HashMap<>();
        List<GlslFunction> all = units.stream()
                .flatMap(unit -> unit.functions().values().stream())
                .flatMap(List::stream)
                .toList();
        for (GlslFunction function : all) {
            if (function.definition() != null && bodies.putIfAbsent(function.describe(), function) != null) {
                log.error(
                        function.declaration().position(),
                        "'" + function.describe() + "' is also defined in another file");
            }
        }
        all.forEach(function -> function.linkTo(bodies.getOrDefault(function.describe(), function)));
    }

    private GlslFunction findMain() {
        List<GlslFunction> roots = new ArrayList<>();
        GlslFunction main = null;
        for (Unit unit : units) {
            roots.add(unit.initializers());
            for (GlslFunction function : unit.functions().getOrDefault("main", List.of())) {
                main = function.definition() == null ? main : function;
            }
        }
        if (main == null) {
            throw log.fatal(
                    units.get(0).position(),
                    "the " + Stages.describe(units.get(0).dialect().stage()) + " has no function 'main'");
        }
        roots.add(main);
        CallGraph.checkReachable(roots, log);
        return main;
    }

    private Qualifiers mergeInputLayouts() {
        Qualifiers merged = new Qualifiers();
        for (Unit unit : units) {
            Qualifiers layout = unit.inputLayout();
            merged.addAll(layout.among(Qualifier.EARLY_FRAGMENT_TESTS.bit()));
            for (List<Qualifier> axes : List.of(Qualifier.LOCAL_SIZES, Qualifier.LOCAL_SIZE_IDS)) {
                for (Qualifier axis : axes) {
                    int value = layout.value(axis, -1);
                    if (value >= 0 && merged.value(axis, value) != value) {
                        log.error(unit.position(), "this file's workgroup size differs from another's");
                    } else if (value >= 0) {
                        merged.set(axis, value);
                    }
                }
            }
        }
        Dialect dialect = units.get(0).dialect();
        if (dialect.stage() == Stage.COMPUTE
                && dialect.environment() == Environment.OPENGL
                && !merged.hasAny(Qualifier.LAYOUT)) {
            log.error(units.get(0).position(), "a compute shader must declare its workgroup size");
        }
        return merged;
    }
}
