// Each LP keeps standard containers, and throws and catches.
#include <fedwarp/engine.h>

#include <deque>
#include <iostream>
#include <map>
#include <memory>
#include <random>
#include <sstream>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>

namespace
{

enum Mistake { NONE, THROW, STREAM, GLOBAL, SEED, ELEMENT };
constexpr int lps = 8;
std::vector<int> shared_list(3);

struct Ledger {
    std::map<std::string, std::vector<int>> accounts;
    std::unordered_map<int, std::shared_ptr<std::string>> notes;
    std::deque<int> recent;

    size_t weight() const
    {
        size_t sum = recent.size();
        for (const auto &account : accounts)
            sum = sum * 31 + account.first.back() + account.second.size();
        for (const auto &note : notes)
            sum = sum * 31 + note.second->size();
        return sum;
    }
};

Ledger *&ledger_of(fw_lp *lp)
{
    return *static_cast<Ledger **>(lp->state);
}

void pass_on(fw_lp *lp)
{
    int key = static_cast<int>((ledger_of(lp)->weight() + fw_random_bits(lp)) % 40);
    fw_send(lp, key % lps, fw_after(lp, fw_random_exponential(lp, 1)), 0, &key, sizeof key);
}

void start(fw_lp *lp)
{
    ledger_of(lp) = new Ledger;
    for (int i = 0; i < 4; i++)
        pass_on(lp);
}

void make_mistake(int mistake)
{
    if (mistake == THROW)
        (void)std::vector<int>().at(0);
    else if (mistake == STREAM)
        std::cout << "hello" << std::endl;
    else if (mistake == SEED)
        std::random_device()();
    else if (mistake == ELEMENT)
        shared_list[1]++;
    if (mistake == GLOBAL || mistake == ELEMENT)
        shared_list.pop_back();
}

void event(fw_lp *lp, const fw_event *arrival)
{
    make_mistake(*static_cast<const int *>(lp->parameters));
    Ledger &ledger = *ledger_of(lp);
    int key = *static_cast<const int *>(arrival->data);
    std::ostringstream name;
    name << "an account with a long name, number " << key;
    ledger.accounts[name.str()].push_back(key);
    ledger.recent.push_back(key);
    try {
        ledger.notes.at(key)->append(name.str());
    } catch (const std::out_of_range &) {
        ledger.notes[key] = std::make_shared<std::string>(name.str());
    }
    if (ledger.recent.size() > 30) {
        ledger.notes.erase(ledger.recent.front());
        ledger.accounts.erase(ledger.accounts.begin());
        ledger.recent.pop_front();
    }
    pass_on(lp);
}

void finish(fw_lp *lp)
{
    fw_print(lp, "%u weighs %zu\n", lp->id, ledger_of(lp)->weight());
    delete ledger_of(lp);
}

void setup(fw_setup *run, const void *options)
{
    std::ios::sync_with_stdio(false);
    const fw_lp_type type = {"ledger", sizeof(Ledger *), start, event, finish};
    fw_add_lps(run, &type, "bank", lps, options);
}

const fw_option options[] = {{"mistake", FW_CHOICE, 0, "none", "which", 0, 0, "none|throw|stream|global|seed|element"},
                             {}};

} // namespace

FW_MODEL(.name = "containers", .options = options, .options_size = sizeof(int), .setup = setup, .end = "200");
