package shale.frontend.glsl.link;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.language.Limit;
import shale.frontend.glsl.language.Log;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.tree.Unit;
import shale.frontend.glsl.type.ArrayType;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.StructType;
import shale.ir.api.Stage;
import shale.ir.api.service.Environment;

/** The locations that one side of an interface occupies: the inputs or the outputs of a stage. */
public final class Locations {
    private static final int COMPONENTS = 4;

    private final Log log;
    private final List<GlslVariable> variables = new ArrayList<>();
    private final boolean mayAlias;
    /** By location times four plus component; the second source of blending counts from the limit up. */
    private final Map<Integer, Declaration> owners = new HashMap<>();

    private final BitSet taken = new BitSet();

    /** Collects the variables of one direction, and checks that those with explicit locations do not overlap. */
    Locations(List<GlslVariable> globals, GlslVariable.Storage direction, Dialect dialect, Log log) {
        this.log = log;
        mayAlias = direction == GlslVariable.Storage.INPUT
                && dialect.stage() == Stage.VERTEX
                && !dialect.isEs()
                && dialect.environment() != Environment.VULKAN;
        for (GlslVariable variable : globals) {
            if (variable.storage() == direction
                    && variable.builtIn() == null
                    && !isComputed(variable, dialect.stage())) {
                variables.add(variable);
                if (isPlaced(variable)) {
                    place(variable, first(variable));
                }
            }
        }
    }

    /** Checks the explicit locations of a unit that is not being linked. */
    public static void check(Unit unit, GlslVariable.Storage direction, Log log) {
        new Locations(unit.globals(), direction, unit.dialect(), log).variables.clear();
    }

    /** Whether a built-in input is worked out from others, and so takes no location. */
    public static boolean isComputed(GlslVariable variable, Stage stage) {
        return variable.isPredeclared()
                && (stage == Stage.COMPUTE
                        || variable.name().startsWith("gl_Subgroup")
                        || variable.name().startsWith("gl_InstanceID"));
    }

    /** How many locations a type takes. */
    public static int count(GlslType type) {
        long count = 0;
        if (type.innermost() instanceof StructType struct) {
            for (Declaration member : struct.members()) {
                count += count(member.type());
            }
        } else {
            count = type.innermost() instanceof Numeric numeric
                    ? (long) numeric.columns() * (words(numeric) > COMPONENTS ? 2 : 1)
                    : 1;
        }
        return (int) Math.min(count * ArrayType.elements(type), Limit.LOCATIONS.maximum() + 1L);
    }

    private static int words(Numeric type) {
        return type.rows() * (type.bitSize() == Long.SIZE ? 2 : 1);
    }

    static boolean isPlaced(GlslVariable variable) {
        return first(variable) >= 0;
    }

    /** The location of a variable or of its block's first member, or -1. */
    static int first(GlslVariable variable) {
        StructType block = variable.block();
        int ofMember = block == null || block.members().isEmpty()
                ? -1
                : block.members().get(0).qualifiers().value(Qualifier.LOCATION, -1);
        return ofMember >= 0 ? ofMember : variable.qualifiers().value(Qualifier.LOCATION, -1);
    }

    List<GlslVariable> variables() {
        return variables;
    }

    /** The variable or member that holds a component, or null. */
    @Nullable
    Declaration owner(int location, int component) {
        return owners.get(location * COMPONENTS + component);
    }

    /** The lowest run of locations that is free both here and on the other side. */
    int findFree(int count, Locations other) {
        BitSet both = (BitSet) taken.clone();
        both.or(other.taken);
        int start = both.nextClearBit(0);
        for (int next = both.nextSetBit(start); next >= 0 && next < start + count; next = both.nextSetBit(start)) {
            start = both.nextClearBit(next);
        }
        return start;
    }

    /** Gives a variable its location. The members of a block follow one another, except where they say otherwise. */
    void place(GlslVariable variable, int location) {
        StructType block = variable.block();
        variable.qualifiers().set(Qualifier.LOCATION, location);
        if (block == null) {
            occupy(variable, location);
            return;
        }
        log.enforce(Limit.LOCATIONS, count(variable.type()), variable.position());
        int next = location;
        for (Declaration member : block.members()) {
            next = member.qualifiers().value(Qualifier.LOCATION, next);
            member.qualifiers().set(Qualifier.LOCATION, next);
            for (int element = 0; element < ArrayType.elements(variable.type()); element++) {
                occupy(member, next + element * count(block));
            }
            next += count(member.type());
        }
    }

    private void occupy(Declaration declaration, int location) {
        int count = count(declaration.type());
        log.enforce(Limit.LOCATIONS, (long) location + count, declaration.position());
        taken.set(location, location + count);
        int first = declaration.qualifiers().value(Qualifier.COMPONENT, 0);
        int words = declaration.type().innermost() instanceof Numeric numeric ? words(numeric) : COMPONENTS;
        int start = location + declaration.qualifiers().value(Qualifier.INDEX, 0) * Limit.LOCATIONS.maximum();
        for (int i = 0; i < count; i++) {
            int used = words > COMPONENTS && i % 2 == 1 ? words - COMPONENTS : Math.min(words, COMPONENTS);
            for (int component = 0; component < COMPONENTS; component++) {
                boolean mine = component >= first && component < first + used;
                int key = (start + i) * COMPONENTS + component;
                Declaration other = mine ? owners.put(key, declaration) : owners.get(key);
                if (other != null && !mayAlias && (mine || !canShare(declaration, other))) {
                    log.error(
                            declaration.position(),
                            "'" + declaration.name() + "' cannot share location " + (location + i) + " with '"
                                    + other.name() + "'");
                }
            }
        }
    }

    private static boolean canShare(Declaration one, Declaration other) {
        return one.type().innermost() instanceof Numeric first
                && other.type().innermost() instanceof Numeric second
                && first.scalar().isFloat() == second.scalar().isFloat()
                && first.bitSize() == second.bitSize()
                && Matching.qualifiers(
                        one, other, Qualifier.AUXILIARY | Qualifier.mask(Qualifier.FLAT, Qualifier.NOPERSPECTIVE));
    }

    /** Gives the variables that still lack a location the lowest free ones. */
    void placeRest(Locations other) {
        for (GlslVariable variable : variables) {
            if (!isPlaced(variable)) {
                boolean colour = variable.name().equals("gl_FragColor")
                        || variable.name().equals("gl_FragData");
                if (colour) {
                    variable.qualifiers().set(Qualifier.LOCATION, 0);
                } else {
                    place(variable, findFree(count(variable.type()), other));
                }
            }
        }
    }
}
