// A federate that calls the services that it reads, and prints its callbacks; puppets.py describes the lines.
// It goes by the standard interfaces' own signatures, so the tests compile it for 2025 by changing these imports.
import hla.rti1516e.*;
import hla.rti1516e.time.*;

import java.io.*;
import java.lang.reflect.*;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.stream.*;

public class Puppet {
    private static final PrintStream out = new PrintStream(System.out, false, StandardCharsets.UTF_8);
    private static final boolean is2010 = RTIambassador.class.getPackageName().endsWith("e");
    private static final HexFormat hex = HexFormat.of();
    private static final List<Object> handles = new ArrayList<>();
    private static final Map<List<Object>, String> tokens = new HashMap<>();
    private static final Map<Class<?>, String> keys = Map.ofEntries(
        Map.entry(String.class, "text"), Map.entry(byte[].class, "tag"), Map.entry(LogicalTime.class, "time"),
        Map.entry(OrderType.class, "order"), Map.entry(ObjectInstanceHandle.class, "instance"),
        Map.entry(ObjectClassHandle.class, "kind"), Map.entry(InteractionClassHandle.class, "kind"),
        Map.entry(AttributeHandle.class, "attributes"), Map.entry(AttributeHandleSet.class, "attributes"),
        Map.entry(AttributeHandleValueMap.class, "values"), Map.entry(ParameterHandleValueMap.class, "values"),
        Map.entry(FederateHandle.class, "federate"), Map.entry(FederateHandleSet.class, "federates"),
        Map.entry(MessageRetractionHandle.class, "retraction"));

    private final RTIambassador rti = RtiFactoryFactory.getRtiFactory().getRtiAmbassador();

    private Puppet() throws Exception {}

    private static String show(Object value) throws Exception {
        if (value instanceof byte[] bytes)
            return hex.formatHex(bytes);
        if (value instanceof HLAfloat64Time time)
            return String.valueOf(time.getValue());
        if (value instanceof HLAfloat64Interval interval)
            return String.valueOf(interval.getValue());
        if (value instanceof TimeQueryReturn answer)
            return answer.timeIsValid ? show(answer.time) : "";
        if (value instanceof MessageRetractionReturn answer)
            return answer.retractionHandleIsValid ? show(answer.handle) : "";
        if (value instanceof RangeBounds range)
            return range.lower + "," + range.upper;
        if (value instanceof Map<?, ?> map)
            return show(map.entrySet());
        if (value instanceof Map.Entry<?, ?> entry)
            return show(entry.getKey()) + ":" + show(entry.getValue());
        if (value instanceof Set<?> set) {
            StringJoiner members = new StringJoiner(",");
            for (Object member : set)
                members.add(show(member));
            return members.toString();
        }
        if (value == null || !value.getClass().getName().contains("Handle"))
            return Objects.toString(value, "");
        return tokens.computeIfAbsent(List.of(value.getClass(), value), key -> {
            handles.add(value);
            return "#" + (handles.size() - 1);
        });
    }

    private static Object report(Object proxy, Method callback, Object[] arguments) throws Exception {
        StringBuilder line = new StringBuilder("*\t" + callback.getName());
        Class<?>[] types = callback.getParameterTypes();
        for (int i = 0; i < types.length; i++) {
            if (keys.containsKey(types[i]) && arguments[i] != null)
                line.append("\t" + keys.get(types[i]) + "=" + show(arguments[i]));
        }
        out.println(line);
        return null;
    }

    private static Object handle(String token) {
        return handles.get(Integer.parseInt(token.substring(1)));
    }

    /** An empty set or map from the ambassador's factory for that type. */
    private Object create(Class<?> type) throws Exception {
        Method getter = RTIambassador.class.getMethod("get" + type.getSimpleName() + "Factory");
        if (Set.class.isAssignableFrom(type))
            return getter.getReturnType().getMethod("create").invoke(getter.invoke(rti));
        return getter.getReturnType().getMethod("create", int.class).invoke(getter.invoke(rti), 1);
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private Object parse(Class<?> type, String text) throws Exception {
        String[] parts = text.isEmpty() ? new String[0] : text.split(",");
        if (type == String.class)
            return text;
        if (type == byte[].class)
            return hex.parseHex(text);
        if (type == boolean.class)
            return !text.equals("false");
        if (type == double.class)
            return Double.parseDouble(text);
        if (type.isEnum())
            return Enum.valueOf((Class)type, text);
        if (type == LogicalTime.class)
            return ((HLAfloat64TimeFactory)rti.getTimeFactory()).makeTime(Double.parseDouble(text));
        if (type == LogicalTimeInterval.class)
            return ((HLAfloat64TimeFactory)rti.getTimeFactory()).makeInterval(Double.parseDouble(text));
        if (type == RangeBounds.class)
            return new RangeBounds(Long.parseLong(parts[0]), Long.parseLong(parts[1]));
        if (text.startsWith("#") && type.getSimpleName().endsWith("Handle"))
            return handle(text);
        Object container = create(type);
        if (container instanceof AttributeSetRegionSetPairList pairs) {
            String[] sides = text.split("/");
            pairs.add(new AttributeRegionAssociation((AttributeHandleSet)parse(AttributeHandleSet.class, sides[0]),
                                                     (RegionHandleSet)parse(RegionHandleSet.class, sides[1])));
            return pairs;
        }
        for (String part : parts) {
            String[] sides = part.split(":", -1);
            if (container instanceof Map map)
                map.put(handle(sides[0]), hex.parseHex(sides[1]));
            else
                ((Set)container).add(handle(part));
        }
        return container;
    }

    private void connect(String address, String password) throws Exception {
        Object ambassador = Proxy.newProxyInstance(Puppet.class.getClassLoader(),
                                                   new Class<?>[] {FederateAmbassador.class}, Puppet::report);
        // The one way to give an address that both editions have.
        String[] parts = address.split(":");
        System.setProperty("FedProOverrides.connect.hostname", parts[0]);
        System.setProperty("FedProOverrides.connect.port", parts[1]);
        if (password == null) {
            rti.connect((FederateAmbassador)ambassador, CallbackModel.HLA_EVOKED);
            return;
        }
        if (is2010) {
            RTIambassador.class.getMethod("connect", FederateAmbassador.class, CallbackModel.class, String.class)
                .invoke(rti, ambassador, CallbackModel.HLA_EVOKED, "password=" + password);
            return;
        }
        Class<?> plain = Class.forName("hla.rti1516_2025.auth.HLAplainTextPassword");
        Object credentials = plain.getConstructor(String.class).newInstance(password);
        RTIambassador.class.getMethod("connect", FederateAmbassador.class, CallbackModel.class, plain.getSuperclass())
            .invoke(rti, ambassador, CallbackModel.HLA_EVOKED, credentials);
    }

    private Object call(String service, String[] words) throws Throwable {
        if (service.equals("connect")) {
            connect(words[0], words.length > 1 ? words[1] : null);
            return null;
        }
        if (service.equals("createFederationExecution")) {
            create(words[0], new File(words[1]).toURI().toURL());
            return null;
        }
        if (service.equals("joinFederationExecution"))
            return rti.joinFederationExecution(words[0], words[1], words[2]);
        Method method = Stream.of(RTIambassador.class.getMethods())
                            .filter(each -> each.getName().equals(service) && each.getParameterCount() >= words.length)
                            .min(Comparator.comparing(Method::getParameterCount))
                            .orElseThrow();
        Class<?>[] types = method.getParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++)
            arguments[i] = parse(types[i], i < words.length ? words[i] : "");
        return method.invoke(rti, arguments);
    }

    /** 2010 names a module by a URL, and 2025 by a string. */
    private void create(String federation, URL module) throws Exception {
        Object modules = is2010 ? new URL[] {module} : new String[] {module.getPath()};
        RTIambassador.class.getMethod("createFederationExecution", String.class, modules.getClass(), String.class)
            .invoke(rti, federation, modules, "HLAfloat64Time");
    }

    public static void main(String[] arguments) throws Throwable {
        Map<String, Puppet> puppets = new HashMap<>();
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = in.readLine()) != null; out.flush()) {
            String[] words = line.split("\t", -1);
            try {
                if (!puppets.containsKey(words[0]))
                    puppets.put(words[0], new Puppet());
                Object result = puppets.get(words[0]).call(words[1], Arrays.copyOfRange(words, 2, words.length));
                out.println("=\t" + show(result));
            } catch (Exception thrown) {
                Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
                String message = String.valueOf(cause.getMessage()).replace('\n', ' ');
                out.println("!\t" + cause.getClass().getSimpleName() + "\t" + message);
            }
        }
        System.exit(0);
    }
}
