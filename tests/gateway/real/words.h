// The values of the standard C++ API, of 2010 or of 2025, to and from the words of a puppet's lines.
#pragma once

#include <RTI/RTI1516.h>
#include <RTI/time/HLAfloat64Interval.h>
#include <RTI/time/HLAfloat64Time.h>

#include <iomanip>
#include <sstream>

#if EDITION == 2010
using namespace rti1516e;
#else
using namespace rti1516_2025;
#endif
using Text = std::wstring;
using Words = std::vector<Text>;

inline Words split(const Text &text, wchar_t separator)
{
    Words words;
    std::wistringstream stream(text + separator);
    for (Text word; !text.empty() && std::getline(stream, word, separator);)
        words.push_back(word);
    return words;
}

inline Text new_token()
{
    static int count;
    return L"#" + std::to_wstring(count++);
}

template <class Handle> std::map<Text, Handle> handles;
template <class Handle> std::map<Handle, Text> tokens;

template <class Handle> Text show(const Handle &handle)
{
    if (!handle.isValid())
        return L"";
    Text &token = tokens<Handle>[handle];
    if (token.empty())
        handles<Handle>[token = new_token()] = handle;
    return token;
}

inline Text show(const Text &text)
{
    return text;
}

inline Text show(bool value)
{
    return value ? L"true" : L"false";
}

inline Text show(OrderType order)
{
    return order == TIMESTAMP ? L"TIMESTAMP" : L"RECEIVE";
}

inline Text show(double value)
{
    std::wostringstream stream;
    stream << std::setprecision(17) << value;
    return stream.str();
}

inline Text show(const LogicalTime &time)
{
    return show(dynamic_cast<const HLAfloat64Time &>(time).getTime());
}

inline Text show(const RangeBounds &range)
{
    return std::to_wstring(range.getLowerBound()) + L"," + std::to_wstring(range.getUpperBound());
}

inline Text show(const VariableLengthData &bytes)
{
    std::wostringstream stream;
    for (size_t i = 0; i < bytes.size(); i++)
        stream << std::hex << std::setw(2) << std::setfill(L'0') << +static_cast<const uint8_t *>(bytes.data())[i];
    return stream.str();
}

template <class Handle> Text show(const std::set<Handle> &set)
{
    Text text;
    for (const Handle &member : set)
        text += (text.empty() ? L"" : L",") + show(member);
    return text;
}

template <class Handle> Text show(const std::map<Handle, VariableLengthData> &values)
{
    Text text;
    for (const auto &value : values)
        text += (text.empty() ? L"" : L",") + show(value.first) + L":" + show(value.second);
    return text;
}

template <class> struct As {
};

template <class Handle> Handle parse(const Text &token, As<Handle>)
{
    return handles<Handle>.at(token);
}

inline Text parse(const Text &text, As<Text>)
{
    return text;
}

// The API's flags, "active" and "successfully", are true when they are left out.
inline bool parse(const Text &text, As<bool>)
{
    return text != L"false";
}

inline double parse(const Text &text, As<double>)
{
    return std::stod(text);
}

inline HLAfloat64Time parse(const Text &text, As<LogicalTime>)
{
    return HLAfloat64Time(std::stod(text));
}

inline HLAfloat64Interval parse(const Text &text, As<LogicalTimeInterval>)
{
    return HLAfloat64Interval(std::stod(text));
}

inline ResignAction parse(const Text &text, As<ResignAction>)
{
    static const std::map<Text, ResignAction> actions = {
        {L"UNCONDITIONALLY_DIVEST_ATTRIBUTES", UNCONDITIONALLY_DIVEST_ATTRIBUTES},
        {L"CANCEL_THEN_DELETE_THEN_DIVEST", CANCEL_THEN_DELETE_THEN_DIVEST},
        {L"NO_ACTION", NO_ACTION}};
    return actions.at(text);
}

inline RangeBounds parse(const Text &text, As<RangeBounds>)
{
    Words ends = split(text, L',');
    return RangeBounds(std::stoul(ends.at(0)), std::stoul(ends.at(1)));
}

inline VariableLengthData parse(const Text &text, As<VariableLengthData>)
{
    std::string bytes;
    for (size_t i = 0; i < text.size(); i += 2)
        bytes += static_cast<char>(std::stoi(text.substr(i, 2), nullptr, 16));
    return VariableLengthData(bytes.data(), bytes.size());
}

template <class Handle> std::set<Handle> parse(const Text &text, As<std::set<Handle>>)
{
    std::set<Handle> set;
    for (const Text &token : split(text, L','))
        set.insert(parse(token, As<Handle>()));
    return set;
}

template <class Handle> auto parse(const Text &text, As<std::map<Handle, VariableLengthData>>)
{
    std::map<Handle, VariableLengthData> values;
    for (const Text &value : split(text, L',')) {
        Words sides = split(value, L':');
        values[parse(sides.at(0), As<Handle>())] = parse(sides.at(1), As<VariableLengthData>());
    }
    return values;
}

inline auto parse(const Text &text, As<AttributeHandleSetRegionHandleSetPairVector>)
{
    Words sides = split(text, L'/');
    return AttributeHandleSetRegionHandleSetPairVector{
        {parse(sides.at(0), As<AttributeHandleSet>()), parse(sides.at(1), As<RegionHandleSet>())}};
}
